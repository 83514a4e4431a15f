method = Judged by Boyi at depth { $depth }. A loss marked exact is proven.
method-timed = Judged by Boyi at depth { $depth } or for { $seconds } s. A loss marked exact is proven.
numbered-game = { $file }, number { $number }
unfinished = unfinished
unfinished-with = unfinished; the record says { $result }

proven = { $margin } with perfect play.
estimated = About { $margin }.
is-choice = { $standing } This is the engine's choice.
is-worse = { $standing } It loses { $loss } discs against { $best }.
is-mistake = { $standing } A mistake: it loses { $loss } discs. { $best } is better.

only-the-first = Only the first game of { $file } was reviewed. --number 1- reviews them all.
no-game-of = no game of { $name } was found
one-page = --html is for one game; for several, give --out a folder
some-games-unreadable = { $failed } of the games or files could not be read
too-many-unreadable = more than { $limit } games cannot be read
no-reversi-records = { $path } holds no TXT, PGN, GGF, SGF or WTB file
is-an-input = it is an input
