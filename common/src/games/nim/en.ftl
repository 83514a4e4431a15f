name = Nim
example = 2:3, which takes three stones from heap 2
rules =
    Take turns to remove one or more stones from a single heap: 2:3 takes three from heap 2. Whoever takes the last stone wins, or in misère play loses.
    The secret is the nim-sum: write the heaps in binary and add them without carrying. Leave a nim-sum of 0. Any reply makes it something else, so you can do it again, down to the last stone. In misère play do the same until no heap would have more than one stone, and then leave an odd number of heaps.
option-misere = The last stone loses
option-deal = The deal, by its number (0 is the usual heaps)
    .drawn = The deal

heap = Heap { $heap } has { $stones }:
    .drawn = Heap { $heap }
taken = { $more }  ({ $count } taken)
    .drawn = { $more } −{ $count }
last-wins = Whoever takes the last stone wins
last-loses = Whoever takes the last stone loses
took-last = { $side } took the last stone.

no-such-heap = there is no heap { $heap }; they are numbered from 1 to { $heaps }
empty-heap = heap { $heap } is empty
take-one = a move must take at least one stone
too-few = heap { $heap } has only { $stones }, so { $count } cannot be taken

expected-move = expected HEAP:COUNT, such as 2:3
expected-heaps = expected heaps of up to { $most } with commas between, found { $text }
heap-count = there must be from 1 to { $most } heaps, not { $heaps }
heap-too-large = a heap holds at most { $most } stones, not { $stones }
