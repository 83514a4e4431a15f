name = Reversi
example = f5
rules =
    Take turns to put a disc on an empty square, such as f5. It must trap a straight line of the opponent's discs against another of yours; every trapped line flips to your colour. The squares where you can do that are marked.
    A side with no move passes. When neither can move, more discs wins, and the empty squares count for the winner.
    With a handicap, Black starts with discs in that many corners, and White moves first.
option-size = The board's size
option-handicap = Corners given to Black

discs = Black (X) has { $black } discs, White (O) { $white }; * marks the moves
    .drawn = Black has { $black } discs, White { $white }
counted = Neither side can move. Black has { $black } discs, and White { $white }.
empties =
    { $empties ->
        [1] The empty square counts
       *[other] The { $empties } empty squares count
    } for the winner.

expected-move = expected a square from a1 to h8, or pass
bad-mark = { $mark } is not X, O or -
no-side = expected 64 cells, then X or O for the side to move
mark-count = expected 64 cells and the side to move, found { $marks } marks
row-twice = the board has row { $row } twice
no-row = the board has no row { $row } of 8 cells
no-mover = the board does not say who is to move: add X or O

flips-nothing = { $square } flips nothing for { $side }
can-move = { $side } has a move, so may not pass
unusual-start = an opening must begin at the usual start
