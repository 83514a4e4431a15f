## In the terminal

club-is-at = 棋社已开门，网址是 { $address }
scan-it = 用连在同一网络上的手机扫码即可进入。知道这个网址的人都能加入。
no-network = 这台电脑没有连接网络，所以只有本机能打开页面。
other-network = 在这台电脑的另一个网络上：{ $address }
games-are-kept = 棋局保存在 { $folder }。按 Ctrl-C 关闭棋社。
port-is-busy = 无法使用端口 { $port }；可用 --port 另选一个

## Refusals

foreign-host = 请打开 arena serve 显示的网址，不要换用这台电脑的其他名字
foreign-origin = 不接受其他网站发来的请求
no-token = 这个网址没有棋社的口令，或口令已过期；请重新扫码
too-large = 文件不能超过 { $megabytes } MB
long-name = 名字最多 { $most } 个字
long-position = 局面最多 { $most } 个字节
bad-level = 级别只能从 1 到 { $most }
bad-clock = 用时请以秒填写：600、600+5（每步加秒）、600+3x30（读秒）或 600+300/10（限时走满步数）
too-many-players = 这局棋只有 { $seats } 个座位，坐不下这么多人
unlisted-value = --{ $option } 只能从列表中选择
too-many-events = 一局棋的着法和其他操作合计最多 { $most } 次
too-many-games = 棋社最多保存 { $most } 局棋；请先删除一些
no-such-game = 找不到这局棋，它可能已被删除
no-such-seat = 没有这个座位
no-such-move = 不能这样走
nothing-to-undo = 还没有可以悔的棋
not-now = 现在不能这样做
game-has-changed = 棋局刚刚有了变化，请再看一下
damaged-game = 文件 { $id }.json 已损坏：{ $cause }
other-version = 文件 { $id }.json 是第 { $version } 版格式，本程序只能读第 { $own } 版
disk = 无法使用保存棋局的文件夹：{ $cause }
cannot-load = 无法打开这个文件：{ $why }
no-advice = 引擎出了故障，将重新启动（{ $cause }）
too-busy = 请教引擎的人太多了，请稍后再试

## A game

person = 棋手
engine-at-level = 电脑 { $level } 级
chosen = { $option }：{ $value }
to-move = 轮到{ $side }
your-move = 请走棋
thinking = { $side }正在思考……
cannot-move = { $side }的引擎已停止
looking-back = 第 { $ply } 步，共 { $all } 步
passed = { $side }停了一手。
had-to-pass = { $side }无棋可走，只能停一手。
finding-dead = 正在判断死子……
mark-dead = 这样数对吗？
would-end = 照此计算：{ $verdict }
clean-up = 请先提掉死子再停着。双方连续停着后，盘上的棋子都算活棋。
engine-fault = { $program }：{ $fault }
engine-restarted = 引擎出了故障，已重新启动（{ $cause }）。
engine-keeps-failing = 引擎接连出现故障（{ $cause }）。它是否装在 arena 旁边或 PATH 中？
unsaved = 棋局未能写入磁盘（{ $cause }）。请保存一份棋谱。
going-on =
    { $moves ->
        [0] 尚未开始
       *[other] 已走 { $moves } 步
    }
ended-after = 已结束，共 { $moves } 步

## Clocks

clock-absolute = { $minutes } 分钟包干
clock-fischer = { $minutes } 分钟，每步加 { $seconds } 秒
clock-byo-yomi = { $minutes } 分钟，{ $periods } 次 { $seconds } 秒读秒
clock-canadian = { $minutes } 分钟，此后每 { $period } 分钟走 { $moves } 步
periods = 读秒 { $count } 次
moves-due = 还须走 { $count } 步

## Advice, for the side to move

win-rate = 胜率 { $percent }%，目差 { $lead }
score = 评分 { $score }
wins = 必胜
wins-in =
    { $moves ->
        [1] 立即获胜
       *[other] { $moves } 步内获胜
    }
solves-in =
    { $moves ->
        [1] 立即过关
       *[other] { $moves } 步过关
    }
draws = 和棋
loses = 对方不失误则必败
unsolvable = 无解

## The page's own phrases. It gets each one whose key starts with `page-`, without that.

page-title = 博弈棋社
page-other-language = English
page-all-games = 全部棋类
page-choose = 选一种棋
page-kept = 棋社里的对局
page-more = 显示更多
page-delete = 删除
page-delete-sure = 删除后所有人都看不到这局棋了，确定删除吗？
page-offline = 连不上棋社，正在重试……
page-person = 棋手
page-name = 名字
page-player = 玩家
page-clock = 用时
page-no-clock = 不限时
page-other = 其他……
page-position = 从指定局面开始
page-start = 开始
page-cancel = 取消
page-open-file = 打开棋谱……
page-rules = 规则
page-board = 棋盘。用方向键移动光标，按回车键选子或落子，按 Esc 键放回棋子。
page-pass = 停一手
page-keep = 不换色
page-swap = 交换黑白
page-add = 再摆两子
page-undo = 悔棋
page-hint = 提示
page-analysis = 分析
page-resign = 认输
page-resign-sure = 确定认输吗？
page-turn-board = 旋转棋盘
page-save = 保存棋谱
page-new-game = 再来一局
page-agree = 同意结果
page-play-on = 继续下
page-toggle-help = 点一块棋，可以把它改成死棋或活棋。
page-retry = 再试一次
page-branch = 从这里另下一局
page-moves = 着法
page-first = 回到开局
page-back = 后退一步
page-forward = 前进一步
page-last = 回到当前
page-type-move = 输入着法
page-play = 走棋
page-tap-again = 再点一次确认。
page-no-advice = 引擎没有可以建议的着法。
