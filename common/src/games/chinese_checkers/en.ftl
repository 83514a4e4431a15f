name = Chinese checkers
example = k3-m5, the piece's first point and its last
rules =
    Each player has ten pieces in one corner of the star, and races them to the opposite corner, its goal.
    A turn moves one piece: either one step to an empty neighbour, or a chain of hops. A hop goes over one neighbouring piece, anybody's, to the empty point straight behind it. A chain may change direction and stop after any hop, but not where it began. Nothing is captured.
    With long hops, the piece hopped over may stand any distance away along a line. The landing point is as far behind it, and every other point on the way must be empty.
    A piece may stop in any corner, and may leave its goal. A player with no move passes.
    A player wins as soon as its goal is full and more than half the pieces there are its own, so a piece left at home blocks nothing. After 200 turns each, the player with the least way left wins: the sum of its pieces' steps to the tip of its goal. If the least is shared, the game is a draw.

option-players = The number of players
option-long-hops = Long hops: the piece hopped over may be any distance away
    .drawn = Long hops
bad-players = Chinese checkers is for 2, 3, 4 or 6 players, not { $players }
