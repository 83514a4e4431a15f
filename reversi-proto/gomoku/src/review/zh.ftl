rule = { $rule }，{ $columns }×{ $rows }
rule-unnamed = { $rule }，{ $columns }×{ $rows }（棋谱没有写明规则，可用 --rule 指定）
foul = 白胜，黑方下了禁手 { $point }
unfinished = 未下完
method = 由博弈按 { $limits } 评判。损失以胜率计。所列的必胜都已证明；搜索得更久可能会发现更多。

has-won = { $side }获胜
wins-by-force = { $side }必胜
drawn = 和棋
blacks-chance = 黑方胜率 { $percent }%
missed = { $standing }；这一手错过了必胜
allowed = { $standing }；这一手是败着
missed-and-allowed = { $standing }；这一手错过了必胜，反成败着
verdict = { $standing }。损失：{ $loss }

wins = 错过的必胜和让给对方的必胜：
no-wins = 没有发现错过必胜或让对方必胜的着法。
misses = { $move }，错过了{ $win }：{ $line }
allows = { $move }，让对方有了{ $win }：{ $line }
by-fours = 连续冲四胜（VCF）
by-threes = 连续进攻胜（VCT）
by-search = 必胜的下法
