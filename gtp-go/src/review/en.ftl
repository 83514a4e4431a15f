# `notes.rs` has this sentence's last words, by which it is found in a reviewed record.
method = A chance that was missed several times is listed once. Judged by Boyi with the network { $network }, at up to { $limit } a move, and { $second } to { $third } times that for each mistake.
visits = { $visits } visits
time = { $seconds } s
visits-or-time = { visits } or { time }

not-judged = { $standing }.
best-move = { $standing }. This is the engine's choice.
a-mistake = { $standing }. A mistake: it loses { $loss } points. { $best } is better.
small-loss = { $standing }. It loses { $loss } points against { $best }.

# English has the name that `--rules` takes, whatever the label.
rule-set =
    { $label ->
       *[any] { $name }
    }
rules-assumed = { $rules } (assumed; --rules names others)
komi-assumed = { $komi } (assumed; --komi gives another)
komi-overruled = { $komi } (in place of the record's { $own })

neither-is = neither of the players is { $name }: Black is { $black } and White is { $white }
each-is = each of the players is { $name }: Black is { $black } and White is { $white }
no-name = unnamed
