## In the terminal

club-is-at = The club is open at { $address }
scan-it = Scan this with a phone on the same network. Anyone who has the address can join.
no-network = This computer is on no network, so only it can open the page.
other-network = On another of this computer's networks: { $address }
games-are-kept = Games are kept in { $folder }. Ctrl-C closes the club.
port-is-busy = cannot listen on port { $port }; --port chooses another

## Refusals

foreign-host = open the address that arena serve printed, with no other name for the computer
foreign-origin = another site may not send requests here
no-token = this address lacks the club's secret, or has an old one; scan the QR code again
too-large = a file may have at most { $megabytes } MB
long-name = a name may have at most { $most } characters
long-position = a position may have at most { $most } bytes
bad-level = the levels go from 1 to { $most }
bad-clock = write a clock in seconds: 600, 600+5 (added each move), 600+3x30 (byo-yomi) or 600+300/10 (Canadian)
too-many-players = there are more players than the game's seats, which are { $seats }
unlisted-value = --{ $option } must be one of the values in its list
too-many-events = a game may have at most { $most } moves and other changes
too-many-games = the club keeps at most { $most } games; delete some first
no-such-game = there is no such game; it may have been deleted
no-such-seat = there is no such seat
no-such-move = that is no move here
nothing-to-undo = no person has made a move to take back
not-now = that cannot be done now
game-has-changed = the game has changed meanwhile; look again
damaged-game = the file { $id }.json is damaged: { $cause }
other-version = the file { $id }.json has version { $version }, and this program reads version { $own }
disk = the folder of games cannot be used: { $cause }
cannot-load = the file cannot be opened: { $why }
no-advice = the engine failed, and will be started again ({ $cause })
too-busy = too many are asking the engines; try again in a moment

## A game

person = Person
engine-at-level = Engine, level { $level }
chosen = { $option }: { $value }
to-move = { $side } to move
your-move = Your move
thinking = { $side } is thinking…
cannot-move = { $side }'s engine has stopped
looking-back = Move { $ply } of { $all }
passed = { $side } has passed.
had-to-pass = { $side } has no move, and passes.
finding-dead = Finding the dead stones…
mark-dead = Is the count right?
would-end = If so: { $verdict }
clean-up = Capture what is dead before you pass. After two passes in a row, all that is left lives.
engine-fault = { $program }: { $fault }
engine-restarted = The engine failed and was started again ({ $cause }).
engine-keeps-failing = The engine keeps failing ({ $cause }). Is it installed beside arena, or on the PATH?
unsaved = The game could not be written to disk ({ $cause }). Save a copy.
going-on =
    { $moves ->
        [0] not begun
        [1] 1 move so far
       *[other] { $moves } moves so far
    }
ended-after =
    { $moves ->
        [1] ended after 1 move
       *[other] ended after { $moves } moves
    }

## Clocks

clock-absolute = { $minutes } minutes
clock-fischer = { $minutes } minutes, and { $seconds } seconds a move
clock-byo-yomi = { $minutes } minutes, then { $periods } periods of { $seconds } seconds
clock-canadian = { $minutes } minutes, then { $moves } moves in { $period } minutes
periods =
    { $count ->
        [1] 1 period
       *[other] { $count } periods
    }
moves-due =
    { $count ->
        [1] 1 move
       *[other] { $count } moves
    }

## Advice, for the side to move

win-rate = { $percent }% to win, lead { $lead }
score = score { $score }
wins = wins
wins-in =
    { $moves ->
        [1] wins at once
       *[other] wins in { $moves } moves
    }
solves-in =
    { $moves ->
        [1] solves it
       *[other] solves it in { $moves } moves
    }
draws = draws
loses = loses to best play
unsolvable = has no solution

## The page's own phrases. It gets each one whose key starts with `page-`, without that.

page-title = Boyi club
page-other-language = 中文
page-all-games = All games
page-choose = Choose a game
page-kept = Games at this club
page-more = Show more
page-delete = Delete
page-delete-sure = Delete this game for everyone?
page-offline = The club cannot be reached. Trying again…
page-person = Person
page-name = Name
page-player = Player
page-clock = Clock
page-no-clock = None
page-other = Other…
page-position = Start from a set position
page-start = Start
page-cancel = Cancel
page-open-file = Open a saved game…
page-rules = Rules
page-board = The board. The arrow keys move the cursor, Enter clicks, and Escape puts a piece back.
page-pass = Pass
page-keep = Keep the colours
page-swap = Swap the colours
page-add = Add two stones
page-undo = Undo
page-hint = Hint
page-analysis = Analysis
page-resign = Resign
page-resign-sure = Resign this game?
page-turn-board = Turn the board
page-save = Save
page-new-game = New game
page-agree = Accept the count
page-play-on = Play on
page-toggle-help = Click a group to mark it dead or alive.
page-retry = Try again
page-branch = Play on from here
page-moves = Moves
page-first = To the start
page-back = One move back
page-forward = One move on
page-last = To the present
page-type-move = Type a move
page-play = Play
page-tap-again = Tap again to play there.
page-no-advice = The engine has no move to suggest.
