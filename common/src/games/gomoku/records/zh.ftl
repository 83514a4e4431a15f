no-such-game =
    { $games ->
        [0] 没有找到五子棋棋谱；应为 .psq、SGF、RenLib 棋库，或 h8 i9 这样的着法
       *[other] 文件里只有 { $games } 局棋
    }
long-line = 一行最多 { $most } 字节
outside = { $text } 不是棋盘上的点

at-move = 第 { $number } 手：{ $why }
pass = 这一手是停着，而规则不允许停着
out-of-turn = 应当轮到{ $side }
already-won = 按{ $rule }规则，{ $side }已经获胜；如果这局棋用的是别的规则，请用 --rule 指定

bad-heading = 应为 Piskvorky 15x15 这样的文件头，却是 { $text }
bad-stone = 应为 8,8,0 这样的着法，却是 { $text }
psq-has-no-set-up = .psq 文件只能保存黑方从空棋盘开始的棋局，请改存为 .sgf

other-game = GM[{ $number }] 表明这是别的棋种的棋谱
bad-size = SZ[{ $text }]：{ $why }
several-points = 一手棋写了好几个点：[{ $text }]
late-set-up = 第 { $number } 手之后又增减了棋子

cut-short = RenLib 棋库不完整

not-a-move = 应为 h8 这样的着法，却是 { $text }
misnumbered = 前面有 { $made } 手，序号 { $number } 对不上
move-missing = 序号或黑白之后缺少着法

other-set-up = 棋谱用的是 { $rule } 规则和 { $columns }×{ $rows } 的棋盘，与这局棋不同
