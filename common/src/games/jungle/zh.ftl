name = 斗兽棋
example = g3-g4（从 g3 走到 g4）
rules =
    双方各有八只动物，从强到弱依次是象、狮、虎、豹、狼、狗、猫、鼠。走进对方兽穴者胜；棋子被吃光或无棋可走者负。
    每回合把一只动物横向或纵向走一格，如 g3-g4，但不能走进自己的兽穴。只有鼠能下河。狮和虎可以从岸边直线跳过河，但河中有鼠（不论哪一方的）挡路时不能跳。
    走到对方同级或较弱的动物所在的格子，就把它吃掉。但是鼠能吃象，象不能吃鼠。河里的不能吃岸上的，岸上的也不能吃河里的。
    每个兽穴周围有三个陷阱。对方的动物走进你的陷阱后，你的任何动物都能吃它。自己的陷阱对自己没有影响。
    同一局面第三次出现，或连续 200 步没有吃子，为和棋。

animal =
    { $letter ->
       *[R] 鼠
        [C] 猫
        [D] 狗
        [W] 狼
        [P] 豹
        [T] 虎
        [L] 狮
        [E] 象
    }
ranks = 象 E，狮 L，虎 T，豹 P，狼 W，狗 D，猫 C，鼠 R。大写是黑方。
    .drawn = 从强到弱：象、狮、虎、豹、狼、狗、猫、鼠
den-entered = { $side }的{ $animal }走进了对方的兽穴。
none-left = { $side }的棋子被吃光了。
stuck = { $side }无棋可走。

## Moves

expected-squares = 请写出起点和终点（a1 到 g9），如 g3-g4
no-step-or-leap = 从 { $from } 横走或直走一格到不了 { $to }，也不是直线跳河
cannot-jump = { $animal }不能跳河，只有狮和虎能跳
rat-in-the-way = { $point } 有鼠挡路，不能跳河
own-den = { $to } 是自己的兽穴，不能进入
cannot-swim = { $to } 是河，只有鼠能下河
own-animal = { $to } 有自己的棋子
across-the-bank = 河里的不能吃岸上的，岸上的也不能吃河里的
elephant-and-rat = 象不能吃鼠，除非鼠在你的陷阱里
too-weak = { $from } 的{ $animal }吃不了 { $to } 的{ $prey }

## Positions

row-count = 应有 9 行，用 / 分隔，实际有 { $found } 行
row-width = 第 { $row } 行不是 7 格
no-animal = { $letter } 不是棋子；黑方用 E、L、T、P、W、D、C、R，白方用小写字母
two-alike = { $side }在 { $point } 多了一只{ $animal }
in-water = { $point } 的{ $animal }在河里，但只有鼠能下河
in-own-den = { $side }的{ $animal }在自己的兽穴 { $point } 里
den-taken-before = { $side }的{ $animal }已经走进兽穴 { $point }，不可能轮到{ $side }走
none-left-before = { $side }没有棋子，上一步不可能是{ $side }走的
