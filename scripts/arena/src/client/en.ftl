## Faults. Each can follow an engine's name.

cannot-run = cannot run { $program }: { $cause }
cannot-start = failed to start: it { $fault }
crashed = crashed: its output ended during `{ $command }` ({ $status })
hung = hung: no answer to `{ $command }` in { $time }
misshapen = answered `{ $command }` with `{ $reply }`, but { $expected }
empty-reply = answered `{ $command }` with an empty line, but { $expected }
out-of-time = lost on time
flooded = flooded its output: over { $most } MB in answer to `{ $command }`
refused = refused `{ $command }`: { $answer }
illegal = illegal move { $move }: { $why }
printed = { $fault }. The last that it printed:{ $lines }

## What each protocol expects

expected-gtp = a reply must start with `=` (or `?` for an error) and end with an empty line
expected-line = the reply must be a line such as `{ $example }`

## Commands

unbalanced-quotes = unbalanced quotes in { $command }
empty-command = an engine's command is empty
protocol-of-others = { $name }'s protocol is for { $games } only
