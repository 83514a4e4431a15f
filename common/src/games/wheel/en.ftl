name = Wheel
example = b2 to place a piece, later a1-b2 to move one
rules =
    The board is a wheel: a rim of eight points, each joined to the hub, b2.
    First take turns to place three pieces each on empty points, such as b2. Then move one piece a turn along a line to an empty neighbour, as in a1-b2.
    Three pieces in a straight line through the hub win at once; three along the rim do not. The third time that a position occurs, the game is a draw.

sides = Black is X and White O
    .drawn = {""}
to-place = Still to place: Black (X) { $black }, White (O) { $white }
    .drawn = Still to place: Black { $black }, White { $white }
three = { $side } has three in a line through the hub.

all-placed = all three of { $side }'s pieces are placed; move one, as in a1-b2
place-first = { $side } has a piece to place first; name an empty point, such as b2

expected-move = expected a point such as b2, or a step such as a1-b2
too-many-pieces = a side has only { $pieces } pieces
wrong-turn = with { $black } black and { $white } white pieces it cannot be { $side }'s turn
