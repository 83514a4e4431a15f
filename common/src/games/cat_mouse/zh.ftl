name = 猫捉老鼠棋
example = c3-b3，即从 c3 走到 b3
rules =
    猫（黑方）和老鼠（白方）轮流沿线走到相邻的点，如 c3-b3。双方都不能停着。
    猫走到老鼠所在的点就获胜。双方各走十步后老鼠仍未被捉，则老鼠获胜。留意 a4 到 b5 的斜线：只有经过它，才能用奇数步回到原处。

cat = 猫
mouse = 鼠
steps-left = 猫（C）是黑方，老鼠（M）是白方。猫还能走 { $left } 步
    .drawn = 猫还能走 { $left } 步
caught = 猫在 { $point } 捉住了老鼠。
escaped = 双方各走了十步，老鼠仍未被捉。

not-its-point =
    现在轮到{ $side ->
       *[black] 猫
        [white] 老鼠
    }，它在 { $own }，不在 { $from }
onto-the-cat = 猫正在 { $point }

caught-out-of-turn = 老鼠已被捉住，上一步却不是猫走的
bad-steps = 已走的步数应为 0 到 { $most }，不能是 { $text }
