name = 捡石子棋
example = 2:3，即从第 2 堆取走 3 颗
rules =
    双方轮流从某一堆中取走至少一颗石子：2:3 表示从第 2 堆取走 3 颗。取到最后一颗者胜；反常玩法中则为负。
    诀窍在于尼姆和：把各堆的数目写成二进制，相加而不进位。每次都让尼姆和变成 0。对方无论怎样取都会使它不为 0，于是你可以一直这样做，直到最后一颗。反常玩法也一样，只是到了每堆都将不多于一颗时，要留下奇数堆。
option-misere = 取到最后一颗者负
option-deal = 随机摆法的编号（0 是通常的摆法）
    .drawn = 随机摆法

heap = 第 { $heap } 堆有 { $stones } 颗：
    .drawn = 第 { $heap } 堆
taken = { $more }  （取走 { $count } 颗）
    .drawn = { $more } −{ $count }
last-wins = 取到最后一颗石子者胜
last-loses = 取到最后一颗石子者负
took-last = { $side }取走了最后一颗石子。

no-such-heap = 没有第 { $heap } 堆；编号是 1 到 { $heaps }
empty-heap = 第 { $heap } 堆已经空了
take-one = 每次至少要取一颗
too-few = 第 { $heap } 堆只有 { $stones } 颗，取不了 { $count } 颗

expected-move = 应写作“堆号:颗数”，如 2:3
expected-heaps = 应为各堆的颗数（至多 { $most }），用逗号隔开，却是 { $text }
heap-count = 只能有 1 到 { $most } 堆，不能是 { $heaps } 堆
heap-too-large = 每堆至多 { $most } 颗，不能是 { $stones } 颗
