## Faults. Each can follow an engine's name.

cannot-run = 无法运行 { $program }：{ $cause }
cannot-start = 启动失败：它{ $fault }
crashed = 崩溃了：输出在执行 `{ $command }` 时中断（{ $status }）
hung = 没有响应：发出 `{ $command }` 后等了 { $time } 仍无回答
misshapen = 对 `{ $command }` 的回答是 `{ $reply }`，但{ $expected }
empty-reply = 对 `{ $command }` 只回答了一个空行，但{ $expected }
out-of-time = 超时判负
flooded = 输出过多：对 `{ $command }` 的回答超过了 { $most } MB
refused = 拒绝了 `{ $command }`：{ $answer }
illegal = 走了不合规则的 { $move }：{ $why }
printed = { $fault }。它最后输出的内容：{ $lines }

## What each protocol expects

expected-gtp = 回答必须以 `=` 开头（出错时用 `?`），并以一个空行结束
expected-line = 回答必须是像 `{ $example }` 这样的一行

## Commands

unbalanced-quotes = 引号不成对：{ $command }
empty-command = 引擎的命令是空的
protocol-of-others = { $name } 协议只适用于 { $games }
