## Starting

puzzle = { $game } 是单人游戏，不能比赛；请试试 `arena play { $game }`
seats-and-engines = { $game } 有 { $seats } 个座位，需要 { $seats } 个引擎，却给了 { $engines } 个
see-players = { $problem }；也可以用 --players 选择人数
unfit = { $engine }：{ $fault }
waiting = 正在等待 { $engine } 回答，最多等到 --timeout。如果这是你自己写的程序：回答要以 = 开头，以一个空行结束，并且要刷新输出（flush）。
unlike-matches = { $a } 和 { $b } 里的比赛引擎或条件不同，不能合并
in-use = 另一个 arena 正在写入 { $folder }；请等它结束，或用 --out 另选一个文件夹
another-match = { $folder } 里是引擎或选项不同的另一场比赛（见其中的 { $file }）；请用 --out 另选一个文件夹
changed = 下完 { $folder } 里的对局之后，{ $file } 有过改动
starts-afresh = { $change }，所以比赛从头开始
choose-another = { $change }；请用 --out 另选一个文件夹，或者删除 { $file } 以沿用这些对局
other-version = { $folder } 里的对局用的是另一个版本的 { $file }
already-played = { $folder } 里已有 { $games } 局
games-are-in = 棋谱保存在 { $folder }
progress = { $bar } { $done } 局，还需 { $time }

## Openings

cannot-load = 无法读取 { $file }：{ $why }
openings-too-large = 每个开局最多 { $each } 步，一个文件最多共 { $all } 步、{ $megabytes } MB
no-opening = 里面没有开局
at-move = 第 { $number } 步 { $move }：{ $why }
opening-ends-game = 走完这几步，棋局就已经结束了

## A match's summary

forfeit = 第 { $number } 局 { $engine } 被判负：{ $cause }
times = 每局平均用时：A { $a } 秒，B { $b } 秒
counts = { $game } 共 { $games } 局：A { $wins } 胜 { $draws } 和 { $losses } 负；其中 { $forfeits } 局因违规或故障判负
scored =
    { $seats ->
        [2] A 的得分率为 { $share }
       *[other] 按名次两两比较，A 的得分率为 { $share }
    }：等级分差 { $elo }，95% 区间为 { $interval }
interval = { $low } 至 { $high }
sprt =
    序贯检验（H0 为 { $elo0 }，H1 为 { $elo1 }）：{ $accepted ->
        [none] 尚无结论
       *[other] 接受 { $accepted }
    }，对数似然比 { $ratio }，界限 ±{ $bound }

## Headings

heading-wins = 胜
heading-win-rate = 胜率
heading-interval = 95% 区间
heading-mean-place = 平均名次
heading-place = 第{ $place }名
heading-seconds = 每局秒数
heading-rank = 名次
heading-name = 选手
heading-points = 积分
heading-games = 局数
heading-draws = 和
heading-losses = 负
heading-forfeits = 判负
heading-elo = 等级分

## Tournaments

entrants = 这种棋的循环赛需要 { $least } 到 { $most } 名选手
unnamed = 应写成“名字=命令”，如 '小梅=python3 mei.py'（连同引号），却是 { $text }
bad-name = 名字最多 { $most } 个字，且不能含控制字符：{ $text }
name-twice = 有两名选手都叫 { $name }
too-many-matches = 这样要赛 { $matches } 场，而一次循环赛最多 { $most } 场
another-tournament = { $folder } 里是棋种或选项不同的另一次循环赛（见其中的 { $file }）；请用 --out 另选一个文件夹
page-in-the-way = { $page } 不是循环赛的成绩页，不能覆盖；请用 --out 另选一个文件夹
tournament-is-in = 棋谱保存在 { $folder }，成绩页是 { $page }
tournament-title = { $game }循环赛
tournament-facts = { $entrants } 名选手，{ $matches } 场比赛，共 { $games } 局（{ $game }）。
forfeit-in = { $engine } 在 { $folder } 第 { $number } 局被判负：{ $cause }
standings = 积分榜
cross-table = 对阵表
about-ratings = 等级分以全体选手的平均水平为 0。高出 100 分的一方得分率约为 64%。两人的区间大幅重叠时，要多下几局才能分出高低。
about-cross-table = 每一行是一名选手对其他各人的得分：名次在前得 1 分，并列得 0.5 分。
