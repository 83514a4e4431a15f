## Terms that the engines give in English

term-points = points
term-percentage-points = percentage points
term-discs = discs
term-game = Game
term-event = Event
term-date = Date
term-result = Result
term-rules = Rules
term-rule = Rule
term-komi = Komi
term-handicap = Handicap
term-opening = Opening
term-note = Note
term-score = Score
term-black-s-win-rate = Black's win rate
term-expected-margin-in-discs = Expected margin, in discs

## A game

move-name = { $move }
labelled = { $label }: { $text }
named = { $name } ({ $side })
against = { $black } against { $white }
totals = { $player }: moves { $moves }, mistakes { $mistakes }, mean loss { $loss } { $unit }, the engine's choice { $agreement }%
no-mistakes = No move lost { $threshold } { $unit } or more.
largest = The largest mistakes
largest-in = The largest mistakes, in { $unit }:
exact-loss = { $loss } (exact)
diagram-key = A red square marks the move played. The numbered moves are the engine's line.
mistake-heading = Move { $number }, { $side } { $played }. Loss in { $unit }: { $loss }
position-before = The position before move { $number }
move-number = Move { $number }
better = Better
after-played = After the move played
punished-by = Punished by
every-move = Every move
progress = { $done } moves, { $time } left

## The headings of tables

move = Move
side = Side
played = Played
loss = Loss
best = Best
after-it = After it
comment = Comment
player = Player
game = Game
games = Games
moves = Moves
mistakes = Mistakes
mean-loss = Mean loss
mean-loss-in = Mean loss, in { $unit }
engines-choice = The engine's choice
player-and-game = Player and game

## The stepping board

the-board = The board
the-start = The start
move-heading = Move { $number }: { $side } { $played }
no-script = The board needs JavaScript. The diagrams below do not.
go-start = Start
go-start-tip = Start (Home)
go-back = Back
go-back-tip = Back (left arrow)
go-forward = Forward
go-forward-tip = Forward (right arrow)
go-end = End
go-end-tip = End (End)
go-previous = Previous mistake
go-previous-tip = Previous mistake (P)
go-next = Next mistake
go-next-tip = Next mistake (N)
mistake = Mistake
better-button = Better line
better-tip = The engine's line in place of this move (B)
the-better = The better line
punishment-button = Punishment
punishment-tip = The opponent's best answer to this mistake (A)
the-punishment = The punishment
territory-button = Territory
territory-tip = Who is expected to own each point (T)
keys = Click a graph, or use the keys: ← → Home End to step, P and N for the mistakes, B for the better line, A for the punishment. Esc leaves a line.
territory-key = T shows the territory.
show-on-board = Show on the board

## Many games

reviewed-games = Reviewed games
players = Players
the-games = Games
games-reviewed = Games reviewed
not-reviewed = Not reviewed
unnamed = (unnamed { $side })
name-and-side = { $name }, { $side }
in-file = { $player } in { $file }

## Why a review fails

cannot-load = cannot load { $path }
cannot-write = cannot write { $path }
cannot-make-folder = cannot make the folder { $path }
none-reviewed = no game could be reviewed
some-unreadable = { $failed } of the { $files } files could not be read
