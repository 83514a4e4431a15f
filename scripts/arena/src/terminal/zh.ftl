## Starting

expected-seats = 应为 black、white、red、green、blue 或 yellow（用逗号隔开），或 both
no-seat = 这局棋只有 { $seats } 方，没有{ $side }
two-starts = --{ $option } 已经决定了初始局面，不能再用 --position 或 --load
cannot-load = 无法读取 { $file }：{ $why }
not-a-position = --position 不是这种棋的局面：{ $why }
no-engine = 找不到引擎。请把 Boyi 的引擎装在 arena 旁边或 PATH 里，或另外指定一个：{ $fault }
engine-failed = 引擎{ $fault }

you-play = { $game }。你是{ $sides }。
take-turns = { $game }。请各方轮流输入。
alone = { $game }。
dealt = 这是第 { $number } 号摆法。输入“重摆”可以换一种。
how-to-play =
    请输入着法，如 { $example }。
    也可以输入：规则、着法、提示、悔棋、保存、认输、帮助、退出。
list = { $list }、{ $item }

## Playing

prompt = { $side }>
help =
    请输入着法，如 { $example }。下面的命令用中文或英文都可以：
    规则         rules     这种棋怎么下
    着法 [点]    moves     全部合法的着法，或从某一点出发的着法
    提示         hint      引擎的建议
    悔棋         undo      收回你的上一步和对方的应着
    局面         position  把局面写成一行
    保存 [文件]  save      保存棋局
    认输         resign    放弃这一局
    重来         new       从头再下一局
    退出         quit      离开
help-with-deal =
    { help }
    重摆         deal      换一种摆法再下一局
about-position = 把上面这一行加上引号写在 --position 后面，就能从这个局面开始。
engine-plays = 引擎{ plays }。
side-plays = { $side }{ plays }。
plays =
    { $move ->
        [pass] 停一手
       *[other] 走 { $move }
    }
you-pass = 你无棋可下，只能停一手。
engine-passes = 引擎无棋可下，停一手。
side-passes = { $side }无棋可下，停一手。
cannot-play =
    不能走 { $move }：{ $why }。
    输入“着法”可以查看能走的棋，输入“帮助”可以查看命令。
moves-from =
    这一步还没有写完。从 { $start } 可以走：
    { $moves }
no-such-moves = 没有这样的着法。
nothing-to-undo = 你还没有走棋，无棋可悔。
saved = 已保存为 { $file }。
not-saved = 没有保存 { $file }：{ $why }。
interrupted = 棋局中断。{ $why }
retry-prompt = 请输入重试、保存或退出>
exit = 出口
water = { $sign } 是河
trap = { $sign } 是陷阱
den = { $sign } 是兽穴

clocks = 剩余时间：{ $clocks }
clock = { $side } { $time }
with-periods = { $time }（另有 { $periods } 次 { $seconds } 秒读秒）
for-moves = { $time }（须走完 { $moves } 步）

## Hints

try = 试试 { $move }。
advice = { try }{ $prospect }
nim-advice =
    { advice }
    现在的尼姆和是 { $now }，这样取会使它变成 { $after }；其中的道理见“规则”。
wins-in =
    { $moves ->
        [1] 这一步立即获胜。
       *[other] 只要不走错，你能在 { $moves } 步内获胜。
    }
wins = 只要不走错，你就能获胜。
draws = 双方都不走错的话是和棋。
loses = 对方不走错的话你会输，只能等对方失误了。
leads = 引擎给你的局面评分是 { $score }。
solvable =
    { $moves ->
        [1] 这一步就解开了。
       *[other] 从这里起最少还要 { $moves } 步。
    }
unsolvable = 这个局面无解。
no-move-to-hint = 已经无棋可走。
would-resign = 引擎在这个局面会认输。
no-hints = 这个引擎不提供提示。
hint-failed = 无法给出提示。{ $why }

## Counting in Go

stones =
    { $count ->
        [0] 没有
       *[other] { $stones }
    }
dead-by-engine = 双方都已停着。引擎认定的死子：{ $stones }。
dead-so-far =
    双方都已停着。死子：{ $stones }。
    输入一枚棋子的坐标，可以把它所在的那块棋改判为死棋或活棋。
agree-prompt = 是否同意？（同意／不同意）
play-on = 请继续下，把死子提掉。双方再次连续停着后，盘上剩下的都算活棋。
count-key = x 和 o 是死子；b 是黑方的空，w 是白方的空

## The end

you-win = 你赢了{ $how }！
engine-wins = 引擎获胜{ $how }。
side-wins = { $side }获胜{ $how }。
by-resignation = （对手认输）
on-time = （对手超时）
by-margin = （领先 { $margin }）
drawn = 和棋。
solved = 成功！共用 { $moves } 步。
resigned =
    { $seats ->
        [1] 你放弃了这一局。
       *[other] { $side }认输，棋局结束。
    }
out-of-time =
    { $seats ->
        [1] 时间到了。
       *[other] { $side }超时，棋局结束。
    }
places = 名次：{ $places }。
place = { $side }第 { $place }
after-the-game = 你可以悔棋、保存或退出，也可以输入“重来”再下一局。
game-is-over = 棋局已经结束。{ after-the-game }
