#!/usr/bin/env python3
"""Solves Reversi endgames with reversi-proto and with Zebra's scrzebra, on one thread each.

They take turns position by position, each from a fresh start with a table of 64 MB, so that a
change in the machine's load hits both. Times include start-up. It exits with 1 if they disagree.
"""

import argparse
import re
import subprocess
import sys
import tempfile
import time
from pathlib import Path


def timed(command: list[str], folder: Path | None = None) -> tuple[float, str]:
    start = time.monotonic()
    run = subprocess.run(command, capture_output=True, text=True, cwd=folder, check=False)
    if run.returncode:
        sys.exit(f"{command[0]} failed:\n{(run.stdout + run.stderr)[-2000:]}")
    return time.monotonic() - start, run.stdout


def our_solve(program: str, line: str, folder: Path) -> tuple[float, int]:
    (folder / "problem.obf").write_text(line + "\n")
    options = ["solve", "--threads=1", "--hash=64", str(folder / "problem.obf")]
    seconds, output = timed([program, *options])
    return seconds, int(output.splitlines()[1].split()[3])


def zebra_solve(program: Path, line: str, folder: Path) -> tuple[float, int]:
    position = line.split(";")[0].strip()
    script, result = folder / "problem.scr", folder / "result.txt"
    script.write_text(position + "\n")
    options = ["-n", "1", "-b", "0", "-h", "22", "-script", str(script), str(result)]
    # Zebra looks for its weights in the folder that it runs in.
    seconds, _ = timed([str(program.resolve()), *options], program.parent)
    black, white = map(int, re.findall(r"\d+", result.read_text())[:2])
    return seconds, black - white if position.endswith("X") else white - black


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("file", type=Path, help="an .obf file")
    parser.add_argument("--zebra", type=Path, required=True, help="the path of scrzebra")
    parser.add_argument("--reversi-proto", default="reversi-proto", help="the program's path")
    parser.add_argument("--first", type=int, help="solve only this many positions")
    options = parser.parse_args()
    lines = [line for line in options.file.read_text().splitlines() if line.split("%")[0].strip()]
    if not lines[: options.first]:
        parser.error(f"there is no position to solve in {options.file}")

    print("position | score | reversi-proto seconds | Zebra seconds")
    ours, theirs, agreed = 0.0, 0.0, True
    with tempfile.TemporaryDirectory() as name:
        for number, line in enumerate(lines[: options.first], 1):
            our_time, score = our_solve(options.reversi_proto, line, Path(name))
            their_time, their_score = zebra_solve(options.zebra, line, Path(name))
            remark = "" if score == their_score else f" | Zebra scores {their_score:+}"
            print(f"{number} | {score:+} | {our_time:.2f} | {their_time:.2f}{remark}", flush=True)
            ours, theirs, agreed = ours + our_time, theirs + their_time, agreed and not remark
    print(f"total | | {ours:.1f} | {theirs:.1f} | {theirs / ours:.2f} times Zebra's speed")
    return 0 if agreed else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        sys.exit(f"bench_zebra.py: {error}")
