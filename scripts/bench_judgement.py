#!/usr/bin/env python3
"""Compares how well two Reversi engines judge solved positions.

Each line of the .obf file must give exact scores for its moves, the best among them. Each engine
answers `hint` in a fresh process, so give its depth in its command line.
"""

import argparse
import random
import re
import shlex
import subprocess
import sys
from pathlib import Path
from statistics import fmean, quantiles

RESAMPLES = 4000


def judge(engine: list[str], line: str) -> tuple[bool, float]:
    """Whether the engine chooses a best move, and by how many discs its score is off."""
    exact = {move.lower(): int(score) for move, score in re.findall(r"(\w\d):([-+]?\d+)", line)}
    if not exact:
        sys.exit(f"no move has a score in {line}")
    script = f"set_position {line.split(';')[0]}\nhint\n"
    done = subprocess.run(engine, input=script, capture_output=True, text=True, check=False)
    hint = re.fullmatch(r"=\s+= move (\w+) score (\S+) .*\s+", done.stdout)
    if not hint:
        sys.exit(f"{engine[0]} failed on {line}:\n{done.stdout}{done.stderr}")
    best = max(exact.values())
    return exact.get(hint[1]) == best, abs(float(hint[2]) - best)


def ratio(pairs: list[tuple[float, float]]) -> float:
    """The first engine's error to the second's."""
    first, second = map(sum, zip(*pairs, strict=True))
    return float(first / second) if second else float("nan")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="an .obf file")
    parser.add_argument("engines", nargs=2, type=shlex.split, help="their command lines")
    options = parser.parse_args()
    text = options.file.read_text(encoding="utf-8-sig")
    lines = [line for line in text.splitlines() if line.split("%")[0].strip()]
    if not lines:
        parser.error(f"there is no position in {options.file}")

    errors = []
    for engine in options.engines:
        chosen, off = zip(*(judge(engine, line) for line in lines), strict=True)
        print(f"{shlex.join(engine)}: {sum(chosen)} best moves in {len(lines)},", end=" ")
        print(f"off by {fmean(off):.2f} discs", flush=True)
        errors.append(off)
    pairs, rng = list(zip(*errors, strict=True)), random.Random(0)
    cuts = quantiles((ratio(rng.choices(pairs, k=len(pairs))) for _ in range(RESAMPLES)), n=40)
    print(f"the errors' ratio is {ratio(pairs):.2f} (95%: {cuts[0]:.2f} to {cuts[-1]:.2f})")


if __name__ == "__main__":
    try:
        main()
    except (OSError, UnicodeDecodeError) as error:
        sys.exit(f"bench_judgement.py: {error}")
