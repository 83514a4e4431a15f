name = 华容道
example = b2-b1，即棋块左下角那一格移动前后的位置
rules =
    最大的方块是曹操，被将和卒团团围住。棋块只能沿横竖方向在空格上滑动，不能旋转，也不能拿起。把曹操移到出口，即最下面两行的正中，就算过关。
    一步棋写出棋块左下角那一格移动前后的位置，如 b2-b1。按传统的算法，同一个棋块不论走多远、是否拐弯，都只算一步；也可以每次直线滑动算一步，或每走一格算一步。
    最常见的“横刀立马”最少要 81 步，最难的“峰回路转”要 138 步，而“走投无路”无解。走不下去时可以要提示。
option-metric = 计步方法
metric-block = 每动一块算一步，可以拐弯
metric-line = 每次直线滑动算一步
metric-step = 每走一格算一步
option-layout = 布局

cao-cao = 曹操
guan-yu = 关羽
general = 将
soldier = 卒
jammed = 所有棋块都动不了。
escaped = 曹操已经到达出口。

## Moves

no-block = { $from } 上没有棋块
not-the-corner = { $from } 上的棋块要用它左下角的 { $corner } 来表示
no-slide = 棋块不能原地不动
sticks-out = 左下角放到 { $to }，棋块就超出棋盘了
in-the-way = { $point } 上有别的棋块
no-way = 从 { $from } 到 { $to } 的路被别的棋块挡住了
not-straight = 现在每步只能直线滑动，而从 { $from } 到 { $to } 要拐弯
not-one-cell = 现在每步只能走一格，而 { $to } 与 { $from } 不相邻

## Layouts

five-rows = 应有 5 行，用 / 隔开，如 VCCV/VCCV/VHHV/VSSV/S..S，却有 { $found } 行
four-cells = 第 { $row } 行应有 4 格，却有 { $found } 格
unknown-letter = { $point } 上是“{ $letter }”；每格只能是 C、V、H、S 或句点
broken-block =
    { $point } 上的 { $letter } 凑不成完整的棋块；{ $letter ->
       *[C] C 横竖各占两格
        [V] V 竖着占两格
        [H] H 横着占两格
    }
one-cao-cao = 曹操（C）必须恰好有一个，却有 { $found } 个
too-full = 至少要有 2 个空格，却只有 { $found } 个
unknown-metric = 计步方法只有 block、line 和 step
unknown-layout = 没有 { $name } 这个布局

layout-hengdao-lima = 横刀立马
layout-zhihui-ruoding = 指挥若定
layout-jiangyong-caoying = 将拥曹营
layout-qitou-bingjin = 齐头并进
layout-bingfen-sanlu = 兵分三路
layout-yusheng-xili = 雨声淅沥
layout-zuoyou-bubing = 左右布兵
layout-taohua-yuanzhong = 桃花园中
layout-yilu-jinjun = 一路进军
layout-yilu-shunfeng = 一路顺风
layout-weier-bujian = 围而不歼
layout-jiezu-xiandeng = 捷足先登
layout-chachi-nanfei = 插翅难飞
layout-shoukou-ruping-1 = 守口如瓶之一
layout-shoukou-ruping-2 = 守口如瓶之二
layout-shuangjiang-danglu = 双将挡路
layout-hengma-dangguan = 横马当关
layout-cengceng-shefang-1 = 层层设防之一
layout-cengceng-shefang-2 = 层层设防之二
layout-bingdang-jiangzu = 兵挡将阻
layout-duse-yaodao = 堵塞要道
layout-wengzhong-zhibie = 瓮中之鳖
layout-cengluan-diezhang = 层峦叠嶂
layout-shuixie-butong = 水泄不通
layout-silu-jinbing = 四路进兵
layout-rudi-wumen = 入地无门
layout-yongchuang-wuguan = 勇闯五关
layout-simian-chuge = 四面楚歌
layout-qianhu-houyong = 前呼后拥
layout-binglin-caoying = 兵临曹营
layout-wujiang-bigong = 五将逼宫
layout-qiandang-houzu = 前挡后阻
layout-jinzai-zhichi = 近在咫尺
layout-zoutou-wulu = 走投无路
layout-biyi-hengkong = 比翼横空
layout-jiadao-cangbing = 夹道藏兵
layout-tunbing-donglu = 屯兵东路
layout-sijiang-lianguan = 四将连关
layout-fenghui-luzhuan = 峰回路转
layout-xiaobing-tanlu = 小兵探路
