name = 双步棋
example = a2-b2（一步），a2-b2,a3-b3 或 a2-b2-c2（两步）
rules =
    黑方奔向右边的五个终点，白方奔向上边的五个终点。五枚棋子先全部到达者胜。
    每一步沿线走到任意方向相邻的空点。黑方的第一回合只走一步，以后每回合都走两步：两枚棋子各走一步（a2-b2,a3-b3），或一枚棋子连走两步（a2-b2-c2），但不能走出去又走回来。如果第一步就获胜，这一回合到此为止。
    棋子与己方的空终点只隔一枚对方棋子时，可以跳过去，算作一步。除此之外不能跳，也不吃子。到了终点的棋子不能再动，也不能进入对方的终点。
    走满 100 回合（每方 50 回合）后，剩余路程较短者胜。

turns-left = 黑方（X）奔向各 b 点，白方（O）奔向各 w 点。还剩 { $left } 回合
    .drawn = 还剩 { $left } 回合
ways-left = 剩余路程：黑方 { $black }，白方 { $white }
all-home = { $side }的五枚棋子全部到达终点。
out-of-turns = 100 回合已满，剩余路程短者胜：黑方还差 { $black } 步，白方还差 { $white } 步。

first-step-wins = 第一步已经获胜，这一回合到此为止
home-stays = { $point } 的棋子已在终点，不能再动
opposing-end = { $point } 是对方的终点
no-step-or-jump = 从 { $from } 沿线走一步到不了 { $to }，也不是隔着对方棋子跳进终点
can-step = { $side }有棋可走，不能停着
two-steps = 每回合要走两步，写作 a2-b2,a3-b3 或 a2-b2-c2
single-first-turn = 全局的第一回合只走一步，如 a2-b2
there-and-back = 不能走出去又走回来，每回合必须改变局面

expected-move = 应为一步或两步，如 a2-b2,a3-b3 或 a2-b2-c2，或 pass（停一手）
piece-count = 每方必须有 { $pieces } 枚棋子
both-home = 双方不能都已获胜
bad-turns = 已走的回合数应为 0 到 { $most }，不能是 { $text }
