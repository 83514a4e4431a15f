## The board and the end

progress = { $side }（{ $letter }）的目标是 { $tip }，剩余路程 { $way }
    .drawn = { $side }剩余路程 { $way }
all-home = { $side }的棋子全部到达了目标营地。
filled = { $side }的目标营地已被占满，其中 { $own } 枚是自己的棋子。
least-way = 每方都已走满 { $turns } 步，{ $side }的剩余路程最短，为 { $way }。
equal-way = 每方都已走满 { $turns } 步，剩余路程最短的不止一方，都是 { $way }。

## Moves

bad-move = 请写出棋子的起点和终点，如 { $example }
must-move = { $side }有棋可走，不能停着
no-progress = 棋子不能停回出发点 { $from }
out-of-reach = 从 { $from } 无论是走一步还是连跳都到不了 { $to }
long-hop = 从 { $from } 到 { $to } 要用空跳，而本局不允许空跳
step-in-chain = 从 { $from } 到 { $to } 是走一步，连跳中不能夹着走步
no-hop = 从 { $from } 跳不到 { $to }：必须沿直线越过一枚棋子，落在它后面同样远的地方

## Positions

position-words = 应依次写出 { $seats } 方各自的棋子位置和已走的步数，这里却有 { $found } 项
bad-points = { $side }的棋子位置应以逗号分隔，却是 { $text }
piece-count = { $side }应有 { $due } 枚棋子，而不是 { $found } 枚
bad-turns = 已走的步数应为 0 到 { $limit } 的整数，而不是 { $text }
two-winners = { $one }和{ $other }都已完成，但先完成的一方就会结束棋局
