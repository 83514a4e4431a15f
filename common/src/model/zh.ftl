## Seats

seat-name = { seat-title }
seat-title =
    { $seat ->
       *[black] 黑方
        [white] 白方
        [red] 红方
        [green] 绿方
        [blue] 蓝方
        [yellow] 黄方
    }
expected-colour =
    { $seats ->
        [1] 应为 { $last }
       *[other] 应为 { $others } 或 { $last }
    }

## Moves

game-over = 棋局已经结束
not-their-turn = 现在轮到{ $side }
off-board = { $point } 不在棋盘上
occupied = { $point } 已经有棋子
no-piece = { $point } 上没有{ $side }的棋子
not-one-step = 从 { $from } 沿线走一步到不了 { $to }
drawn-by-repetition = 同一局面已第三次出现。
moves-made = 已走 { $moves } 步

## Notation

expected-side = 轮到的一方应写作 black 或 white
expected-words = 应为用空格隔开的 { $words } 项，如 { $example }
expected-a-point = 应为一个点，如 b2，却是 { $text }
expected-a-list = 应为若干个点，如 a1,b2，却是 { $text }
expected-a-step = 应写出起点和终点，如 c3-b3
not-its-place = { $side }的棋子不能在 { $point }
point-shared = { $point } 上有两枚棋子

## Options

unknown-game = 没有 { $game } 这种棋；可选的有 { $known }
unknown-option = { $game } 没有 --{ $option } 选项
option-of-others = --{ $option } 只适用于 { $games }
bad-option = { $game } 的 --{ $option } 不能是 { $value }，只能是 { $expected }
unreadable-option = --{ $option } 不能是 { $value }

## Moves without a capture

quiet-moves = 已连续 { $count } 步未吃子，满 { $limit } 步为和棋
bad-quiet-moves = 未吃子的步数应在 0 到 { $limit } 之间，不能是 { $text }
drawn-without-captures = 已连续 { $limit } 步没有吃子。

## Saved games

another-game = 文件里是一局 { $game }
no-game = 文件里没有棋局
no-sgf = 没有找到 SGF 棋谱
second-game = 这里开始了第二局棋，而一个文件只能存一局
not-in-script = 应为着法、play、set_position 或 clear_board，却是 { $text }
too-many-moves = 一局棋最多 { $most } 步
on-line = 第 { $line } 行：{ $why }

## The system's errors

io-NotFound = 没有这个文件或文件夹
io-PermissionDenied = 没有权限
io-AlreadyExists = 已有同名的文件
io-IsADirectory = 这是一个文件夹
