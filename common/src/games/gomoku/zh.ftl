name = 五子棋
example = h8
rules =
    双方轮流在空的交叉点落子，如 h8。先在横、竖或斜线上连成五子的一方获胜。棋盘下满则为和棋。
    无禁手规则下，六子以上的长连也算赢；标准规则下必须恰好五子。Caro（越南五子棋）也要恰好五子，而且两端不能都被对方的棋子堵住。
    连珠（有禁手）规则下，黑方必须恰好五子，并且不能下出长连、四四或三三，除非这一子同时连成五子。只有下一手能合法走成活四的三才算活三。白方没有禁手。
    采用 Swap2 开局时，黑方先摆三子：黑、白、黑。然后白方三选一：keep，保持不变，接着下；swap，双方的棋子互换颜色；add，再摆一白一黑两子，改由黑方选择 keep 或 swap。
option-rule = 规则
option-size = 棋盘路数
option-swap2 = 采用 Swap2 开局
rule-freestyle = 无禁手
rule-standard = 标准（长连不算赢）
rule-renju = 连珠（有禁手）
rule-caro = Caro（越南五子棋）

sides = 黑方是 X，白方是 O
    .drawn = {""}
sides-in-renju = 黑方是 X，白方是 O；! 是黑方的禁手点
    .drawn = 打叉的点是黑方的禁手
placing = Swap2：请摆一枚{ $side }的棋子
choosing =
    { $choices ->
        [2] Swap2：保持（keep）还是交换（swap）
       *[other] Swap2：保持（keep）、交换（swap），还是再摆两子（add）
    }
five = { $side }连成了五子。
full = 棋盘已经下满。
all-forbidden = 剩下的空点都是黑方的禁手。

overline = { $point } 是长连禁手
double-four = { $point } 是四四禁手
double-three = { $point } 是三三禁手
choose =
    { $choices ->
        [2] 请选择 keep（保持）或 swap（交换）
       *[other] 请选择 keep（保持）、swap（交换）或 add（再摆两子）
    }
nothing-to-choose = 现在不用选择，请指定一个空点

bad-size = 棋盘的横竖都应在 { $least } 到 { $most } 路之间
not-a-rule = 规则只有 freestyle、standard、renju 和 caro
no-swap2-in-renju = 连珠规则不使用 Swap2
not-a-move = 应为 a1 到 v22 之间的点，如 h8
not-a-point = 应为 a1 到 v22 之间的点，实际是 { $text }
not-a-position = 应依次写出黑子、白子和轮到的一方，如 h8,i8 h9 white；或写出着法，如 h8h9i8
too-long = 文本超过了 { $most } 字节
mover-has-won = 轮到{ $side }落子，但{ $side }已经连成五子
not-swap2 = Swap2 开局不会出现这样的棋子和轮次
