name = Watermelon
example = d2-d3, from d2 to d3
rules =
    Each side has six pieces. A move steps one of them along a line to an empty neighbouring point, as in d2-d3.
    Pieces of one side that are joined by lines form a chain. After your move, every opposing chain that touches no empty point is enclosed, and is removed.
    A side that is left with fewer than three pieces loses.
    The third time that a position occurs, the game is a draw. So it is after 200 moves in a row without a capture.

pieces-left = Pieces: Black (X) { $black }, White (O) { $white }
    .drawn = Pieces: Black { $black }, White { $white }
too-few = { $side } has fewer than three pieces left.

too-many = { $side } has more than six pieces
too-few-before = { $side } has fewer than three pieces, so it cannot have made the last move
enclosed = { $side }'s piece on { $point } is enclosed, and would have been removed
