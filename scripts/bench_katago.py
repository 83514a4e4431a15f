#!/usr/bin/env python3
"""Measures gtp-go beside KataGo on one thread at 19x19, and gtp-go's gain from a second thread.

Each engine runs its own benchmark, a search of positions from a game, and they take turns, so
that a change in the machine's load hits both. Each figure is the median of the rounds, with their
range.
"""

import argparse
import re
import statistics
import subprocess
import sys
import tempfile
from pathlib import Path

KATAGO_POSITIONS = 5
KATAGO_CONFIG = """\
numSearchThreads = 1
numEigenThreadsPerModel = 1
rules = chinese
logToStderr = false
"""


def output_of(command: list[str]) -> str:
    run = subprocess.run(command, capture_output=True, text=True, check=False)
    if run.returncode:
        sys.exit(f"{command[0]} failed:\n{(run.stdout + run.stderr)[-2000:]}")
    return run.stdout


def last_number(label: str, output: str) -> float:
    found = re.findall(rf"{label}\s*([0-9.]+)", output)
    if not found:
        sys.exit(f"no {label!r} in:\n{output[-2000:]}")
    return float(found[-1])


def spread(values: list[float]) -> str:
    return f"{statistics.median(values):.2f} ({min(values):.2f} to {max(values):.2f})"


def our_bench(program: str, model: Path, seconds: float, *options: str) -> dict[str, float]:
    common = ["--size=19", f"--model={model}", f"--seconds={seconds}"]
    output = output_of([program, "bench", *common, *options])
    labels = {"evaluations": "evaluations/s", "visits": "visits/s", "overhead": "overhead"}
    return {what: last_number(label, output) for what, label in labels.items()}


def katago_rate(program: str, model: Path, visits: int) -> float:
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder) / "benchmark.cfg"
        config.write_text(KATAGO_CONFIG)
        command = [program, "benchmark", "-config", str(config), "-model", str(model), "-t", "1"]
        command += ["-boardsize", "19", "-n", str(KATAGO_POSITIONS), "-v", str(visits)]
        return last_number("nnEvals/s =", output_of(command))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", metavar="MODEL", type=Path, nargs="+", help="a KataGo network")
    parser.add_argument("--gtp-go", default="gtp-go", help="the program's path")
    parser.add_argument("--katago", default="katago", help="the program's path")
    parser.add_argument("--rounds", type=int, default=3, help="default: %(default)s")
    parser.add_argument("--seconds", type=float, default=5, help="of each search; default: 5")
    options = parser.parse_args()
    if options.rounds < 1:
        parser.error("--rounds must be at least 1")

    print("network | evaluations/s | KataGo's | ratio | with AVX2 alone | overhead % | two threads")
    for model in options.models:
        rounds = []
        for _ in range(options.rounds):
            one, narrow, two = (
                our_bench(options.gtp_go, model, options.seconds, *more)
                for more in (["--threads=1"], ["--threads=1", "--avx2"], ["--threads=2"])
            )
            # Enough visits to take about as long as we did, if KataGo is a quarter as fast.
            visits = max(round(one["evaluations"] * options.seconds / 4 / KATAGO_POSITIONS), 3)
            ours, theirs = one["evaluations"], katago_rate(options.katago, model, visits)
            ratios = [ours / theirs, narrow["evaluations"] / theirs]
            rounds.append([ours, theirs, *ratios, one["overhead"], two["visits"] / one["visits"]])
        columns = [spread(list(values)) for values in zip(*rounds, strict=True)]
        print(model.name, *columns, sep=" | ", flush=True)


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"bench_katago.py: {error}")
