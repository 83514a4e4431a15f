name = Klotski
example = b2-b1, which names a block's bottom left cell before and after
rules =
    Cao Cao, the large square block, is hemmed in by generals and soldiers. Slide the blocks along rows and columns over empty cells, without turning or lifting them, until he stands at the exit: the middle of the two bottom rows.
    A move names a block by its bottom left cell, before and after, as in b2-b1. By the traditional count it takes one block anywhere that it can reach, even round a corner. You can instead count each straight slide as a move, or each cell.
    The usual layout takes 81 moves at best, and the hardest 138. One of the named layouts, No Way Out, has no solution. If you are stuck, ask for a hint.
option-metric = How moves are counted
metric-block = By block, even round a corner
metric-line = By straight slide
metric-step = By cell
option-layout = The layout

cao-cao = Cao Cao
guan-yu = Guan Yu
general = General
soldier = Soldier
jammed = No block can move.
escaped = Cao Cao has reached the exit.

## Moves

no-block = there is no block on { $from }
not-the-corner = the block on { $from } is named by its bottom left cell, { $corner }
no-slide = the block must go somewhere else
sticks-out = with its bottom left cell on { $to } the block would stick out of the tray
in-the-way = another block is on { $point }
no-way = other blocks bar the way from { $from } to { $to }
not-straight = a move is one straight slide here, and { $to } cannot be reached from { $from } without turning a corner
not-one-cell = a move is one cell here, and { $to } is not next to { $from }

## Layouts

five-rows = expected 5 rows with / between them, as in VCCV/VCCV/VHHV/VSSV/S..S, found { $found }
four-cells = row { $row } must have 4 cells, not { $found }
unknown-letter = { $point } has "{ $letter }"; a cell is C, V, H, S or a dot
broken-block =
    the { $letter } on { $point } is not part of a whole block; { $letter ->
       *[C] C is two cells by two
        [V] V is two cells high
        [H] H is two cells wide
    }
one-cao-cao = there must be one Cao Cao (C), not { $found }
too-full = at least 2 cells must be empty, not { $found }
unknown-metric = the metrics are block, line and step
unknown-layout = there is no layout { $name }

layout-hengdao-lima = Blade Drawn on Horseback
layout-zhihui-ruoding = Calm Command
layout-jiangyong-caoying = Generals Around the Camp
layout-qitou-bingjin = Advancing Abreast
layout-bingfen-sanlu = Three Columns
layout-yusheng-xili = Pattering Rain
layout-zuoyou-bubing = Troops on Both Flanks
layout-taohua-yuanzhong = In the Peach Garden
layout-yilu-jinjun = Marching Ahead
layout-yilu-shunfeng = A Fair Wind
layout-weier-bujian = Besieged but Spared
layout-jiezu-xiandeng = The Swift Arrive First
layout-chachi-nanfei = No Escape Even with Wings
layout-shoukou-ruping-1 = Sealed Lips I
layout-shoukou-ruping-2 = Sealed Lips II
layout-shuangjiang-danglu = Two Generals Bar the Road
layout-hengma-dangguan = A Horse Across the Pass
layout-cengceng-shefang-1 = Defence in Depth I
layout-cengceng-shefang-2 = Defence in Depth II
layout-bingdang-jiangzu = Soldiers Block, Generals Bar
layout-duse-yaodao = The Main Road Blocked
layout-wengzhong-zhibie = A Turtle in a Jar
layout-cengluan-diezhang = Ridge upon Ridge
layout-shuixie-butong = Watertight
layout-silu-jinbing = Four Columns
layout-rudi-wumen = No Door in the Ground
layout-yongchuang-wuguan = Through Five Passes
layout-simian-chuge = Besieged on All Sides
layout-qianhu-houyong = Escorted Front and Rear
layout-binglin-caoying = Troops at the Camp
layout-wujiang-bigong = Five Generals Storm the Palace
layout-qiandang-houzu = Blocked Front and Rear
layout-jinzai-zhichi = So Near at Hand
layout-zoutou-wulu = No Way Out
layout-biyi-hengkong = Wing to Wing
layout-jiadao-cangbing = Ambush Along the Road
layout-tunbing-donglu = Troops on the East Road
layout-sijiang-lianguan = Four Generals Hold the Pass
layout-fenghui-luzhuan = The Winding Mountain Road
layout-xiaobing-tanlu = A Soldier Scouts Ahead
