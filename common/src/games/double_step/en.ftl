name = Double-step
example = a2-b2 for one step, a2-b2,a3-b3 or a2-b2-c2 for two
rules =
    Black races to the five end points on the right, White to the five at the top. The first with all five pieces home wins.
    A step goes along a line, in any direction, to an empty point. Black's first turn is one step. Every later turn is two: two pieces once (a2-b2,a3-b3) or one piece twice (a2-b2-c2), but not there and back. If the first step wins, it is the turn.
    A piece two points from an empty end point of its own, with an opposing piece between, may jump there as one step. There are no other jumps and no captures. A piece on an end point stays, and you may not enter the opponent's.
    After 100 turns, 50 each, the side with less way left wins.

turns-left = Black (X) races to the points b, White (O) to w. Turns left: { $left }
    .drawn = Turns left: { $left }
ways-left = Way left: Black { $black }, White { $white }
all-home = { $side } has all five pieces home.
out-of-turns = The 100 turns are over, and the shorter way left wins: Black has { $black } steps to go, and White { $white }.

first-step-wins = the first step wins, so the turn ends there
home-stays = the piece on { $point } is on an end point, and stays
opposing-end = { $point } is one of the opponent's end points
no-step-or-jump = { $to } is not one step along a line from { $from }, nor a jump over an opposing piece onto an end point
can-step = { $side } can step, so may not pass
two-steps = a turn is two steps, written like a2-b2,a3-b3 or a2-b2-c2
single-first-turn = the first turn of the game is a single step, such as a2-b2
there-and-back = there and back is no turn; it must change the position

expected-move = expected one or two steps, such as a2-b2,a3-b3 or a2-b2-c2, or pass
piece-count = each side must have { $pieces } pieces
both-home = both sides have won
bad-turns = the turns made must be from 0 to { $most }, not { $text }
