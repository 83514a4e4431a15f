no-records = { $path } 里没有 SGF、GIB 或 NGF 文件
output-is-input = 不能写入 { $path }，因为它是输入文件；请用 --out 另选一个文件夹
one-game-only = --sgf 和 --html 只适用于一局棋；有多局时请用 --out 指定文件夹

solution = { $file }：{ $mover }下 { $first }，{ $owner } { $stone } 这块棋{ $fate ->
       *[dies] 净死
        [ko] 成劫
        [seki] 成双活
        [lives] 净活
    }（{ $proven ->
        [true] 已证明
       *[false] 未经证明
    }）
cannot-solve = 无法解答 { $file }
empty-board = 空棋盘上没有死活题
some-unsolved = { $files } 个文件中有 { $failed } 个无法解答
