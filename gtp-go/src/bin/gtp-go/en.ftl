no-records = { $path } holds no SGF, GIB or NGF file
output-is-input = cannot write { $path }: it is an input; give --out another folder
one-game-only = --sgf and --html are for one game; for several, give --out a folder

solution = { $file }: { $mover } { $first }, and the { $owner } group at { $stone } { $fate ->
       *[dies] dies
        [ko] depends on a ko
        [seki] lives in seki
        [lives] lives
    } ({ $proven ->
        [true] proven
       *[false] not proven
    })
cannot-solve = cannot solve { $file }
empty-board = there is no problem on an empty board
some-unsolved = { $failed } of the { $files } files could not be solved
