rule = { $rule }, { $columns }x{ $rows }
rule-unnamed = { $rule }, { $columns }x{ $rows } (the record names no rule; --rule chooses one)
foul = W+, since Black played the forbidden point { $point }
unfinished = unfinished
method = Judged by Boyi with { $limits }. A loss is in the chance of winning. Every forced win is proven; a longer search may find more.

has-won = { $side } has won
wins-by-force = { $side } wins by force
drawn = a draw
blacks-chance = Black { $percent }%
missed = { $standing }; missed a forced win
allowed = { $standing }; this move allowed it
missed-and-allowed = { $standing }; this move allowed it, and missed a forced win
verdict = { $standing }. Loss: { $loss }

wins = Forced wins that were missed or allowed:
no-wins = No forced win was found to be missed or allowed.
misses = { $move } missed { $win }: { $line }
allows = { $move } allowed { $win }: { $line }
by-fours = a win by fours (VCF)
by-threes = a win by fours and threes (VCT)
by-search = a forced win
