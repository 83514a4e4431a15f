name = Go
example = D4, or pass
rules =
    Take turns to put a stone on an empty point, such as D4; there is no column I. Stones joined along lines form a chain. A chain with no empty point beside it is captured. You may not leave your own chain so, unless that captures, and you may not bring back an earlier position.
    When nothing is worth playing, pass. After two passes in a row, stones that could not avoid capture are removed. Under the Chinese rules each side then counts its stones and the points it surrounds, and White adds the komi.
    With a handicap, Black starts with that many stones, White moves first, and the komi is 0.5 unless another is chosen.
option-size = The board's size
option-komi = The komi
option-rules = The rules
option-handicap = Handicap stones for Black
rules-chinese = Chinese
rules-japanese = Japanese
rules-aga = AGA
rules-new-zealand = New Zealand
rules-tromp-taylor = Tromp-Taylor

captures = Black (X) has captured { $black }, White (O) { $white }. Komi is { $komi }
    .drawn = Black has captured { $black }, White { $white }. Komi is { $komi }
dead-stones = Dead stones: { $stones }.
no-dead-stones = No stones are dead.
tally = { $side }: { $sum } = { $total }.
area-count =
    { $stones ->
        [1] 1 stone
       *[other] { $stones } stones
    } + { $territory } territory
territory-count =
    { $territory } territory + { $prisoners ->
        [1] 1 prisoner
       *[other] { $prisoners } prisoners
    }
plus-komi = { $sum } + { $points } komi
plus-compensation = { $sum } + { $points } compensation
too-long = The game has reached its limit of moves, and is counted as it stands.

expected-move = expected a column letter other than I and a row number, such as D4
beyond-t19 = it lies beyond T19
bad-size = board size { $size } is not from 2 to 19
unknown-rules = unknown rules { $rules }; known are { $known }, ing
too-many-stones = a board of size { $size } has no room for { $stones } handicap stones
no-liberty = the chain at { $point } has no liberty
off-the-board = { $point } is off the board
suicide = { $point } is suicide
ko = { $point } retakes the ko
superko = { $point } repeats an earlier position
komi-of-fox = a komi of { $komi } is how Fox writes { $meant } points; give { $meant }
komi-too-large = a komi of { $komi } is more than the points of any board; the usual one is 7.5
komi-unusual = Note: the komi is { $komi } points, which is far from the usual 7.5.
komi-in-stones = Note: the komi is { $komi } points. If you mean { $komi } stones, as Chinese rules count it, give { $meant }.
komi-not-finite = the komi must be a finite number
bad-position = expected rows of X, O and . from the top, with / between them, and then black or white
