name = 黑白棋
example = f5
rules =
    双方轮流在空格落子，如 f5。落子必须与己方另一枚棋子夹住对方一条直线上的棋子；被夹住的棋子全部翻成己方的颜色。可以落子的格子都有标记。
    无处可下的一方停一手。双方都无处可下时，棋子多者胜，空格算给胜方。
    让角时，黑方开局就占有相应数目的角，由白方先下。
option-size = 棋盘大小
option-handicap = 让给黑方的角

discs = 黑方（X）{ $black } 子，白方（O）{ $white } 子；* 是可以落子的地方
    .drawn = 黑方 { $black } 子，白方 { $white } 子
counted = 双方都无处可下。黑方 { $black } 子，白方 { $white } 子。
empties = { $empties } 个空格算给胜方。

expected-move = 应为 a1 到 h8 的格子，或 pass（停一手）
bad-mark = { $mark } 不是 X、O 或 -
no-side = 应先写 64 个格子，再用 X 或 O 表示轮到哪一方
mark-count = 应为 64 个格子加上轮到的一方，却有 { $marks } 个符号
row-twice = 棋盘的第 { $row } 行出现了两次
no-row = 棋盘缺少第 { $row } 行，或者这一行不是 8 格
no-mover = 棋盘没有注明轮到哪一方：请在后面加上 X 或 O

flips-nothing = { $side }下在 { $square } 翻不了任何棋子
can-move = { $side }有棋可下，不能停着
unusual-start = 开局必须从标准的初始局面开始
