no-such-game =
    { $games ->
        [0] no Gomoku game found; it must be .psq, SGF, a RenLib library, or moves such as h8 i9
        [1] the file holds only 1 game
       *[other] the file holds only { $games } games
    }
long-line = a line may have at most { $most } bytes
outside = { $text } is not a point of the board

at-move = move { $number }: { $why }
pass = it is a pass, which these rules do not allow
out-of-turn = a { $side } stone is due
already-won = { $side } has already won under the rule { $rule }; if the game had another, name it with --rule

bad-heading = expected a heading such as Piskvorky 15x15, found { $text }
bad-stone = expected a move such as 8,8,0, found { $text }
psq-has-no-set-up = a .psq file can only hold a game that Black begins on an empty board; save it as .sgf

other-game = GM[{ $number }] says that this is a record of another game
bad-size = SZ[{ $text }]: { $why }
several-points = a move has several points: [{ $text }]
late-set-up = stones are added or removed after move { $number }

cut-short = the RenLib library is cut short

not-a-move = expected a move such as h8, found { $text }
misnumbered = the number { $number } does not fit after { $made ->
        [one] 1 move
       *[other] { $made } moves
    }
move-missing = a number or a colour has no move after it

other-set-up = the record is for the rule { $rule } on { $columns }x{ $rows }, and this game is not
