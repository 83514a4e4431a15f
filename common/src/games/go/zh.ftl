name = 围棋
example = D4，或 pass（停一手）
rules =
    双方轮流在空的交叉点落子，如 D4；坐标里没有 I 列。沿线相连的棋子是一块棋。一块棋旁边没有空点（气）时就被提走。除非能提子，否则不能让自己的棋没有气；也不能重复以前出现过的局面。
    无棋可下时就停一手。双方连续停着后，拿掉终究要被提的死子。按中国规则，各方数自己的棋子和围住的空点，白方再加上贴目。
    让子棋由黑方先摆上相应数目的棋子，白方先下；如不另选，贴目为 0.5。
option-size = 棋盘路数
option-komi = 贴目
option-rules = 规则
option-handicap = 让给黑方的子数
rules-chinese = 中国规则
rules-japanese = 日本规则
rules-aga = 美国规则
rules-new-zealand = 新西兰规则
rules-tromp-taylor = Tromp-Taylor 规则

captures = 黑方（X）提了 { $black } 子，白方（O）提了 { $white } 子。贴目 { $komi }
    .drawn = 黑方提了 { $black } 子，白方提了 { $white } 子。贴目 { $komi }
dead-stones = 死子：{ $stones }。
no-dead-stones = 没有死子。
tally = { $side }：{ $sum } = { $total }。
area-count = 活子 { $stones } + 围空 { $territory }
territory-count = 围空 { $territory } + 提子和死子 { $prisoners }
plus-komi = { $sum } + 贴目 { $points }
plus-compensation = { $sum } + 贴还 { $points }
too-long = 手数已到上限，按现状计算胜负。

expected-move = 应为列的字母（没有 I）加行号，如 D4
beyond-t19 = 这个点超出了 T19
bad-size = 棋盘只能是 2 到 19 路，不能是 { $size } 路
unknown-rules = 没有 { $rules } 这种规则；可选的有 { $known }, ing
too-many-stones = { $size } 路棋盘摆不下 { $stones } 个让子
no-liberty = { $point } 的那块棋没有气
off-the-board = { $point } 在棋盘之外
suicide = { $point } 是禁着点，落子后没有气
ko = 不能立即在 { $point } 回提劫
superko = { $point } 会重复以前的局面
komi-of-fox = 贴目 { $komi } 是野狐对 { $meant } 目的写法；请直接写 { $meant }
komi-too-large = 贴目 { $komi } 超过了棋盘的点数；常用的是 7.5
komi-unusual = 注意：贴目是 { $komi } 目，与常用的 7.5 相差很远。
komi-in-stones = 注意：贴目是 { $komi } 目。如果指的是中国规则的贴 { $komi } 子，请写 { $meant }。
komi-not-finite = 贴目必须是有限的数
bad-position = 应从上到下逐行写出 X、O 和 .，行间用 / 隔开，最后写 black 或 white
