name = 西瓜棋
example = d2-d3（从 d2 走到 d3）
rules =
    双方各有六枚棋子。每回合把一枚棋子沿线走到相邻的空点，如 d2-d3。
    同一方沿线相连的棋子算作一块。走完一步后，对方凡是不挨着任何空点的一块棋都被围死，立即提走。
    棋子少于三枚的一方负。
    同一局面第三次出现，或连续 200 步没有吃子，为和棋。

pieces-left = 棋子：黑方（X）{ $black } 枚，白方（O）{ $white } 枚
    .drawn = 黑方 { $black } 子，白方 { $white } 子
too-few = { $side }的棋子已不足三枚。

too-many = { $side }的棋子超过了六枚
too-few-before = { $side }的棋子不足三枚，上一步不可能是{ $side }走的
enclosed = { $side }在 { $point } 的棋子已被围死，早该提走
