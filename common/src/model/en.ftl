## Seats

seat-name = { $seat }
seat-title =
    { $seat ->
       *[black] Black
        [white] White
        [red] Red
        [green] Green
        [blue] Blue
        [yellow] Yellow
    }
expected-colour =
    { $seats ->
        [1] expected { $last }
       *[other] expected { $others } or { $last }
    }

## Moves

game-over = the game is over
not-their-turn = it is { $side }'s turn
off-board = { $point } is not on the board
occupied = { $point } is occupied
no-piece = { $side } has no piece on { $point }
not-one-step = { $to } is not one step along a line from { $from }
drawn-by-repetition = The same position has occurred for the third time.
moves-made = Moves: { $moves }

## Notation

expected-side = expected black or white for the side to move
expected-words = expected { $words } words, such as { $example }
expected-a-point = expected a point such as b2, found { $text }
expected-a-list = expected points such as a1,b2, found { $text }
expected-a-step = expected a step such as c3-b3
not-its-place = { $side } cannot have a piece on { $point }
point-shared = two pieces share { $point }

## Options

unknown-game = there is no game { $game }; the games are { $known }
unknown-option = { $game } has no option --{ $option }
option-of-others = --{ $option } is for { $games } only
bad-option = in { $game }, --{ $option } cannot be { $value }, only { $expected }
unreadable-option = --{ $option } cannot be { $value }

## Moves without a capture

quiet-moves = Moves since a capture: { $count } of { $limit }
bad-quiet-moves = the moves since a capture must be from 0 to { $limit }, not { $text }
drawn-without-captures = Nothing has been captured for { $limit } moves.

## Saved games

another-game = it holds a game of { $game }
no-game = it holds no game
no-sgf = no SGF game found
second-game = a second game begins, and a file may hold only one
not-in-script = expected a move, play, set_position or clear_board, found { $text }
too-many-moves = a game may have at most { $most } moves
on-line = line { $line }: { $why }

## The system's errors, which are in English already

io-NotFound = { $error }
io-PermissionDenied = { $error }
io-AlreadyExists = { $error }
io-IsADirectory = { $error }
