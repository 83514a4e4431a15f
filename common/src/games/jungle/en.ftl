name = Jungle
example = g3-g4, from g3 to g4
rules =
    Each side has eight animals. From the strongest to the weakest they are elephant, lion, tiger, leopard, wolf, dog, cat and rat. Enter the opposing den to win. A side with no animal or no move loses.
    An animal steps one square along a row or column, as in g3-g4, but never into its own den. Only a rat may enter the water. A lion or tiger on a bank may jump straight over the water, unless a rat of either side is in the way.
    An animal captures an opposing one of equal or lower rank by moving onto it. But a rat takes an elephant, and an elephant does not take a rat. Nothing is captured from the water onto land, or from land into the water.
    Three traps surround each den. Any of your animals can take an opponent that stands in one of your traps. Your own traps do nothing to you.
    The third time that a position occurs, the game is a draw. So it is after 200 moves in a row without a capture.

animal =
    { $letter ->
       *[R] rat
        [C] cat
        [D] dog
        [W] wolf
        [P] leopard
        [T] tiger
        [L] lion
        [E] elephant
    }
ranks = Strongest first: E L T P W D C R. Black has the capitals.
    .drawn = Strongest first: elephant, lion, tiger, leopard, wolf, dog, cat, rat
den-entered = { $side }'s { $animal } has entered the den.
none-left = { $side } has no animal left.
stuck = { $side } has no move.

## Moves

expected-squares = expected two squares from a1 to g9, such as g3-g4
no-step-or-leap = { $to } is not one step from { $from } along a row or column, nor straight across the water
cannot-jump = the { $animal } cannot jump over the water; only a lion or a tiger can
rat-in-the-way = the rat on { $point } is in the way of the jump
own-den = { $to } is your own den
cannot-swim = { $to } is water, which only a rat may enter
own-animal = your own animal is on { $to }
across-the-bank = nothing is captured from the water onto land, or from land into the water
elephant-and-rat = an elephant does not take a rat, unless the rat is in one of your traps
too-weak = the { $animal } on { $from } is weaker than the { $prey } on { $to }

## Positions

row-count = expected 9 rows with / between them, found { $found }
row-width = row { $row } does not have 7 squares
no-animal = { $letter } is no animal; the letters are E, L, T, P, W, D, C and R, and small ones for White
two-alike = { $side } has a second { $animal }, on { $point }
in-water = the { $animal } on { $point } is in the water, which only a rat may enter
in-own-den = { $side }'s { $animal } is in its own den, { $point }
den-taken-before = { $side }'s { $animal } has entered the den on { $point }, so it cannot be { $side }'s turn
none-left-before = { $side } has no animal, so it cannot have made the last move
