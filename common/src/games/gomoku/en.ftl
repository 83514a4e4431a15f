name = Gomoku
example = h8
rules =
    Take turns to put a stone on an empty point, such as h8. Five of your stones in an unbroken row, column or diagonal win. A full board is a draw.
    In freestyle, six or more win too. Under the standard rule only exactly five do. In Caro exactly five win, unless enemy stones stand at both their ends.
    In Renju Black needs exactly five, and may not make six or more, two fours at once, or two open threes at once, unless the same stone makes five. A three counts only if it can become an open four by a move that is allowed. White has no such limits.
    With Swap2, Black first places three stones: black, white, black. White then says keep and plays on; or swap, and the stones change colours; or add, places a white and a black stone, and leaves the choice between keep and swap to Black.
option-rule = The rule
option-size = The board's size
option-swap2 = Open with Swap2
rule-freestyle = Freestyle
rule-standard = Standard
rule-renju = Renju
rule-caro = Caro

sides = Black is X and White O
    .drawn = {""}
sides-in-renju = Black is X and White O; ! is forbidden to Black
    .drawn = Crosses are forbidden to Black
placing = Swap2: place a { $side } stone
choosing =
    { $choices ->
        [2] Swap2: keep the colours, or swap them
       *[other] Swap2: keep the colours, swap them, or add two stones
    }
five = { $side } has five in a row.
full = The board is full.
all-forbidden = Every empty point is forbidden to Black.

overline = { $point } is forbidden: it makes six or more in a row
double-four = { $point } is forbidden: it makes two fours
double-three = { $point } is forbidden: it makes two open threes
choose =
    { $choices ->
        [2] choose keep or swap
       *[other] choose keep, swap or add
    }
nothing-to-choose = there is nothing to choose now; name an empty point

bad-size = a board has from { $least } to { $most } lines each way
not-a-rule = the rules are freestyle, standard, renju and caro
no-swap2-in-renju = Swap2 is not played in Renju
not-a-move = expected a point from a1 to v22, such as h8
not-a-point = expected a point from a1 to v22, found { $text }
not-a-position = expected Black's stones, White's and the side to move, as in h8,i8 h9 white, or moves, as in h8h9i8
too-long = the text is longer than { $most } bytes
mover-has-won = { $side } is to move, but has five in a row already
not-swap2 = Swap2 cannot lead to these stones and this turn
