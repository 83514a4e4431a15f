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
dead-stones = Dead stones: { $stones }.
no-dead-stones = No stones are dead.
area-count = Stones and territory: Black has { $black }, and White { $white } and { $bonus } in compensation.
territory-count = Territory and prisoners: Black has { $black }, and White { $white } and { $bonus } in compensation.
too-long = The game has reached its limit of moves, and is counted as it stands.

off-the-board = { $point } is off the board
suicide = { $point } is suicide
ko = { $point } retakes the ko
superko = { $point } repeats an earlier position
komi-not-finite = the komi must be a finite number
bad-position = expected rows of X, O and . from the top, with / between them, and then black or white
