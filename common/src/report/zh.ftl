## Terms that the engines give in English

term-points = 目
term-percentage-points = 百分点
term-discs = 子
term-game = 棋局
term-event = 赛事
term-date = 日期
term-result = 结果
term-rules = 规则
term-rule = 规则
term-komi = 贴目
term-handicap = 让子
term-opening = 开局
term-note = 说明
term-score = 目差
term-black-s-win-rate = 黑方胜率
term-expected-margin-in-discs = 预计子差

## A game

move-name =
    { $move ->
        [pass] 停一手
       *[other] { $move }
    }
labelled = { $label }：{ $text }
named = { $name }（{ $side }）
against = { $black } 对 { $white }
totals = { $player }：共 { $moves } 手，失误 { $mistakes } 次，平均每手损失 { $loss } { $unit }，与引擎的吻合率 { $agreement }%
no-mistakes = 没有一手的损失达到 { $threshold } { $unit }。
largest = 最大的失误
largest-in = 最大的失误（单位：{ $unit }）：
exact-loss = { $loss }（精确）
diagram-key = 红色方框是实战的一手，标着数字的是引擎推荐的变化。
mistake-heading = 第 { $number } 手，{ $side } { $played }。损失（{ $unit }）：{ $loss }
position-before = 第 { $number } 手之前的局面
move-number = 第 { $number } 手
better = 更好的下法
after-played = 实战之后的形势
punished-by = 对方的惩罚手段
every-move = 全部着法
progress = { $done } 手，还需 { $time }

## The headings of tables

move = 手数
side = 棋方
played = 实战
loss = 损失
best = 最佳
after-it = 此后的形势
comment = 评注
player = 棋手
game = 棋局
games = 局数
moves = 手数
mistakes = 失误
mean-loss = 平均损失
mean-loss-in = 平均损失（{ $unit }）
engines-choice = 与引擎的吻合率
player-and-game = 棋手和棋局

## The stepping board

the-board = 棋盘
the-start = 开局
move-heading = 第 { $number } 手：{ $side } { $played }
no-script = 这个棋盘需要 JavaScript，下面的棋图则不需要。
go-start = 回到开局
go-start-tip = 回到开局（Home）
go-back = 上一手
go-back-tip = 上一手（←）
go-forward = 下一手
go-forward-tip = 下一手（→）
go-end = 跳到终局
go-end-tip = 跳到终局（End）
go-previous = 上一处失误
go-previous-tip = 上一处失误（P）
go-next = 下一处失误
go-next-tip = 下一处失误（N）
mistake = 失误
better-button = 更好的下法
better-tip = 引擎推荐的变化（B）
the-better = 更好的下法
punishment-button = 惩罚手段
punishment-tip = 对方针对这处失误的最佳应对（A）
the-punishment = 惩罚手段
territory-button = 形势判断
territory-tip = 各点预计归哪一方（T）
keys = 可以点击曲线图，也可以用键盘：← → Home End 前后翻看，P 和 N 找失误，B 看更好的下法，A 看惩罚手段，Esc 退出变化。
territory-key = T 显示形势判断。
show-on-board = 在棋盘上查看

## Many games

reviewed-games = 复盘汇总
players = 棋手
the-games = 棋局
games-reviewed = 已复盘的局数
not-reviewed = 未复盘
unnamed = （未署名的{ $side }）
name-and-side = { $name }，{ $side }
in-file = { $player }，{ $file }

## Why a review fails

cannot-load = 无法读取 { $path }
cannot-write = 无法写入 { $path }
cannot-make-folder = 无法建立文件夹 { $path }
none-reviewed = 没有一局棋能够复盘
some-unreadable = { $files } 个文件中有 { $failed } 个无法读取
