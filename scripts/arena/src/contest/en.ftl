## Starting

puzzle = { $game } is a puzzle for one, so it has no matches; try `arena play { $game }`
seats-and-engines = { $game } has { $seats } seats, so give { $seats } engines, not { $engines }
see-players = { $problem }, or choose the number of seats with --players
unfit = { $engine }: { $fault }
waiting = Waiting for { $engine } to answer, until --timeout. If it is your own bot: a reply starts with =, ends with an empty line, and must be flushed.
unlike-matches = { $a } and { $b } hold matches between other engines or under other conditions
in-use = another arena is writing to { $folder }; wait for it, or choose another --out
another-match = { $folder } holds a match with other engines or options (see its { $file }); choose another --out
changed = { $file } has changed since the games in { $folder } were played
starts-afresh = { $change }, so the match starts afresh
choose-another = { $change }; choose another --out, or delete { $file } to count those games all the same
other-version = The games in { $folder } were played with another version of { $file }
already-played = { $games } games are already in { $folder }
games-are-in = The games are in { $folder }
progress = { $bar } { $done } games, { $time } left

## Openings

cannot-load = cannot load { $file }: { $why }
openings-too-large = openings may have at most { $each } moves each, and a file at most { $all } moves in all and { $megabytes } MB
no-opening = it holds no opening
at-move = move { $number }, { $move }: { $why }
opening-ends-game = the game is over after these moves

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
heading-rank = Rank
heading-name = Name
heading-points = Points
heading-games = Games
heading-draws = Draws
heading-losses = Losses
heading-forfeits = Forfeits
heading-elo = Elo

## Tournaments

entrants = a tournament of this game needs from { $least } to { $most } entrants
unnamed = expected NAME=COMMAND, such as 'Mei=python3 mei.py' with its quotes, but found { $text }
bad-name = a name has at most { $most } characters, and no control codes: { $text }
name-twice = two entrants are named { $name }
too-many-matches = that would be { $matches } matches, and a tournament may have at most { $most }
another-tournament = { $folder } holds a tournament of another game or with other options (see its { $file }); choose another --out
page-in-the-way = { $page } is no tournament's page, and would be replaced; choose another --out
tournament-is-in = The games are in { $folder }, and the page is { $page }
tournament-title = { $game } tournament
tournament-facts =
    { $entrants } entrants played { $games } { $games ->
        [one] game
       *[other] games
    } of { $game } in { $matches } { $matches ->
        [one] match
       *[other] matches
    }.
forfeit-in = { $engine }, in game { $number } of { $folder }: { $cause }
standings = Standings
cross-table = Cross table
about-ratings = Ratings are measured from the entrants' mean. A lead of 100 Elo scores about 64%. Where intervals overlap widely, more games are needed to tell two entrants apart.
about-cross-table = Each row has one entrant's points against each of the others: 1 for finishing ahead, and 0.5 for a tie.
