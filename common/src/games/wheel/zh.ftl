name = 车轮棋
example = b2（放子），之后如 a1-b2（走子）
rules =
    棋盘是一个车轮：轮圈上有八个点，每个点都连着轮心 b2。
    双方先轮流在空点上各放三枚棋子，如 b2。此后每回合把一枚棋子沿线走到相邻的空点，如 a1-b2。
    三枚棋子排成一条经过轮心的直线，立即获胜；沿轮圈排成三枚不算。同一局面第三次出现时为和棋。

sides = 黑方是 X，白方是 O
    .drawn = {""}
to-place = 待放的棋子：黑方（X）{ $black } 枚，白方（O）{ $white } 枚
    .drawn = 还要摆上：黑方 { $black } 子，白方 { $white } 子
three = { $side }的三枚棋子连成了经过轮心的直线。

all-placed = { $side }的三枚棋子都已放下，请走一枚，如 a1-b2
place-first = { $side }还有棋子没放，请先指定一个空点，如 b2

expected-move = 应为一个点，如 b2，或一步棋，如 a1-b2
too-many-pieces = 每方只有 { $pieces } 枚棋子
wrong-turn = 黑方 { $black } 枚、白方 { $white } 枚时，不可能轮到{ $side }
