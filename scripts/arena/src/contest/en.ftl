## Starting

puzzle = { $game } is a puzzle for one, so it has no matches; try `arena play { $game }`
seats-and-engines = { $game } has { $seats } seats, so give { $seats } engines, not { $engines }
see-players = { $problem }, or choose the number of seats with --players
unfit = { $engine }: { $fault }
in-use = another arena is writing to { $folder }; wait for it, or choose another --out
another-match = { $folder } holds a match with other engines or options (see its { $file }); choose another --out
changed = { $file } has changed since the games in { $folder } were played
starts-afresh = { $change }, so the match starts afresh
choose-another = { $change }; choose another --out, or delete { $file } to count those games all the same
other-version = The games in { $folder } were played with another version of { $file }
already-played = { $games } games are already in { $folder }
games-are-in = The games are in { $folder }
progress = { $bar } { $done } games, { $time } left

## A match's summary

forfeit = Game { $number }: { $engine } { $cause }
times = A took { $a } s a game for its moves, and B { $b } s
counts = { $games } games of { $game }: A won { $wins }, drew { $draws } and lost { $losses }; { $forfeits } forfeited
scored =
    { $seats ->
        [2] A scored { $share }
       *[other] A scored { $share } against each of the others, by places
    }: Elo { $elo }, 95% interval { $interval }
interval = { $low } to { $high }
sprt =
    SPRT of H0 { $elo0 } against H1 { $elo1 }: { $accepted ->
        [none] undecided
       *[other] { $accepted } accepted
    }, ratio { $ratio } with bounds ±{ $bound }

## Headings

heading-wins = Wins
heading-win-rate = Share
heading-interval = 95% interval
heading-mean-place = Mean place
heading-place =
    { $place ->
        [1] 1st
        [2] 2nd
        [3] 3rd
       *[other] { $place }th
    }
heading-seconds = s a game
