name = Halma
example = c2-d3, the piece's first square and its last
rules =
    Each player races its pieces from the camp in its corner to the camp diagonally opposite, its goal.
    A turn moves one piece: either one step to an empty neighbour in any of the eight directions, or a chain of hops. A hop goes over one neighbouring piece, anybody's, to the empty square straight behind it. A chain may change direction and stop after any hop, but not where it began. Nothing is captured.
    A piece may stop in any camp, and may leave its goal. A player with no move passes.
    A player wins as soon as its goal is full and more than half the pieces there are its own, so a piece left at home blocks nothing. The game stops after 20 turns each for every piece of one player. Then the least way left wins: the sum of the columns and rows from each piece to the corner of its goal. If the least is shared, the game is a draw.

option-size = The side of the board
option-players = The number of players; four need the 16x16 board
    .drawn = The number of players
bad-setup = Halma is for 2 players on a board of size 8, 10 or 16, or for 4 on size 16, not for { $players } on size { $size }
