## The board and the end

progress = { $side } ({ $letter }) heads for { $tip }; way left { $way }
    .drawn = { $side }'s way left: { $way }
all-home = { $side } has brought every piece to its goal.
filled = { $side }'s goal is full, and { $own } of the pieces there are its own.
least-way = After { $turns } turns each, { $side } has the least way left: { $way }.
equal-way = After { $turns } turns each, the least way left is shared: { $way }.

## Moves

bad-move = expected a piece's first point and its last, such as { $example }
must-move = { $side } has a move, and so may not pass
no-progress = a piece may not end on the point that it left, { $from }
out-of-reach = neither a step nor a chain of hops leads from { $from } to { $to }
long-hop = only a long hop leads from { $from } to { $to }, and this game is played without them
step-in-chain = { $from } to { $to } is a step, and a chain may have only hops
no-hop = { $from } to { $to } is no hop: one goes in a straight line over one piece, and lands as far behind it

## Positions

position-words =
    expected a list of points for each of { $seats } players and then the turns made, found { $found ->
        [1] one word
       *[other] { $found } words
    }
bad-points = expected { $side }'s points with commas between them, found { $text }
piece-count = { $side } must have { $due } pieces, not { $found }
bad-turns = the turns made must be a number from 0 to { $limit }, not { $text }
two-winners = { $one } and { $other } have both finished, but the first to do so ends the game
