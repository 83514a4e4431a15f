method = 由博弈按 { $depth } 层深度判断。标有“精确”的损失已经算到终局。
method-timed = 由博弈按 { $depth } 层深度判断，每次至多 { $seconds } 秒。标有“精确”的损失已经算到终局。
numbered-game = { $file }，第 { $number } 局
unfinished = 未下完
unfinished-with = 未下完；棋谱记为 { $result }

proven = 双方都下出最佳着法，结果是 { $margin }。
estimated = 形势约为 { $margin }。
is-choice = { $standing }这手与引擎的选择一致。
is-worse = { $standing }这手比 { $best } 亏 { $loss } 子。
is-mistake = { $standing }这是失误，损失 { $loss } 子，应该下 { $best }。

only-the-first = 只复盘了 { $file } 的第一局。加上 --number 1- 可以复盘全部棋局。
no-game-of = 没有找到 { $name } 的棋局
one-page = --html 只用于一局棋；复盘多局请用 --out 指定文件夹
some-games-unreadable = 有 { $failed } 局棋或文件无法读取
too-many-unreadable = 无法读取的棋局超过了 { $limit } 局
no-reversi-records = { $path } 里没有 TXT、PGN、GGF、SGF 或 WTB 文件
is-an-input = 它是要复盘的文件之一
