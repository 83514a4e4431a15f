## Starting

expected-seats = expected black, white, red, green, blue or yellow, with commas between them, or both
no-seat =
    there is no { $side } seat: this game has { $seats ->
        [1] one seat
       *[other] { $seats } seats
    }
two-starts = --{ $option } chooses the start, so it cannot go with --position or --load
cannot-load = cannot load { $file }: { $why }
not-a-position = --position is no position of this game: { $why }
no-engine = no engine; install Boyi's beside arena or on the PATH, or name one: { $fault }
engine-failed = the engine { $fault }

you-play = { $game }. You play { $sides }.
take-turns = { $game }. Take turns at the keyboard.
alone = { $game }.
dealt = This is deal { $number }. Type deal for another.
how-to-play =
    Type a move such as { $example }.
    Or type rules, moves, hint, undo, save, resign, help or quit.
list = { $list }, { $item }

## Playing

prompt = { $side }>
help =
    Type a move such as { $example }, or:
    rules          how the game is played
    moves [POINT]  your legal moves, or those from one point
    hint           the engine's advice
    undo           take back your last move and the reply
    position       the position in one line
    save [FILE]    save the game
    resign         give up
    new            start again
    quit           leave
help-with-deal =
    { help }
    deal           start again with other heaps
about-position = Give that line to --position, in quotes, to start from here.
engine-plays = The engine { plays }.
side-plays = { $side } { plays }.
plays = plays { $move }
you-pass = You have no move, so you pass.
engine-passes = The engine has no move, so it passes.
side-passes = { $side } has no move, and so passes.
cannot-play =
    You cannot play { $move }: { $why }.
    Type moves to see what you can, or help.
moves-from =
    That is only the start of a move. From { $start } you can play:
    { $moves }
no-such-moves = There is no such move.
nothing-to-undo = You have made no move to take back.
saved = Saved as { $file }.
not-saved = Not saved: { $file }: { $why }.
interrupted = The game is interrupted: { $why }
retry-prompt = Type retry, save or quit>
exit = EXIT
water = { $sign } is water
trap = { $sign } a trap
den = { $sign } a den

clocks = Clocks: { $clocks }
clock = { $side } { $time }
with-periods = { $time } + { $periods }x{ $seconds } s
for-moves =
    { $time } for { $moves ->
        [1] 1 move
       *[other] { $moves } moves
    }

## Hints

try = Try { $move }.
advice = { try } { $prospect }
nim-advice =
    { advice }
    The nim-sum is { $now }, and this makes it { $after }; `rules` says why that matters.
wins-in =
    { $moves ->
        [1] It wins at once.
       *[other] With best play you win in { $moves } moves.
    }
wins = With best play you win.
draws = With best play the game is drawn.
loses = Against best play you lose, so hope for a mistake.
leads = The engine puts your lead at { $score }.
solvable =
    { $moves ->
        [1] That solves it.
       *[other] The shortest solution from here has { $moves } moves.
    }
unsolvable = There is no solution from here.
no-move-to-hint = There is no move to make.
would-resign = The engine would resign here.
no-hints = This engine gives no hints.
hint-failed = There is no hint: { $why }

## Counting in Go

stones =
    { $count ->
        [0] none
       *[other] { $stones }
    }
dead-by-engine = Both passed. Dead stones, by the engine: { $stones }.
dead-so-far =
    Both passed. Dead stones: { $stones }.
    Name a stone to mark its chain dead, or alive again.
agree-prompt = Do you agree? (yes or no)
play-on = Play on and capture what is dead. After two more passes, all that is left lives.
count-key = x and o are dead stones; b and w are Black's and White's points

## The end

you-win = You win{ $how }!
engine-wins = The engine wins{ $how }.
side-wins = { $side } wins{ $how }.
by-resignation = { " " }by resignation
on-time = { " " }on time
by-margin = { " " }by { $margin }
drawn = The game is a draw.
solved =
    Solved in { $moves ->
        [1] 1 move
       *[other] { $moves } moves
    }!
resigned =
    { $seats ->
        [1] You have given up.
       *[other] { $side } has resigned, which ends the game.
    }
out-of-time =
    { $seats ->
        [1] Your time is up.
       *[other] { $side } has run out of time, which ends the game.
    }
places = Places: { $places }.
place = { $place } { $side }
after-the-game = You can undo, save or quit, or type new to play again.
game-is-over = The game is over. { after-the-game }
