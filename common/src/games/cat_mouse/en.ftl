name = Cat and mouse
example = c3-b3, from c3 to b3
rules =
    The cat (Black) and the mouse (White) take turns to step along a line to a neighbouring point, as in c3-b3. Neither may pass.
    The cat wins by stepping onto the mouse. The mouse wins if it is still free after ten steps each. Mind the slanting line from a4 to b5: it is the only way to come back to a point in an odd number of steps.

cat = Cat
mouse = Mouse
steps-left = The cat (C) is Black and the mouse (M) White. Cat's steps left: { $left }
    .drawn = Cat's steps left: { $left }
caught = The cat has caught the mouse on { $point }.
escaped = The mouse is still free after ten steps each.

not-its-point =
    it is the { $side ->
       *[black] cat
        [white] mouse
    }'s turn, and it is on { $own }, not { $from }
onto-the-cat = the cat is on { $point }

caught-out-of-turn = the mouse is caught, but the last step was not the cat's
bad-steps = the steps made must be from 0 to { $most }, not { $text }
