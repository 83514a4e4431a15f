# `notes.rs` has this sentence's last words, by which it is found in a reviewed record.
method = 多次错过的同一个机会只列一次。由 Boyi 用神经网络 { $network } 判断，每手至多计算 { $limit }，每处失误再用 { $second } 到 { $third } 倍的计算量复核。
visits = { $visits } 次
time = { $seconds } 秒
visits-or-time = { visits }或 { time }

not-judged = { $standing }。
best-move = { $standing }。这正是引擎的首选。
a-mistake = { $standing }。这是一处失误，损失 { $loss } 目，{ $best } 更好。
small-loss = { $standing }。比 { $best } 差 { $loss } 目。

rule-set = { $label }
rules-assumed = { $rules }（假定的，可用 --rules 另选）
komi-assumed = { $komi }（假定的，可用 --komi 另设）
komi-overruled = { $komi }（棋谱原为 { $own }）

neither-is = 双方都不是 { $name }：黑方是 { $black }，白方是 { $white }
each-is = 双方都叫 { $name }：黑方是 { $black }，白方是 { $white }
no-name = 未署名者
