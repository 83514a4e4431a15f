#!/usr/bin/env python3
"""Checks gomoku-proto against a table of Renju's forbidden points, or of won positions.

A table has tabs between its columns, a line of their names, and comments after #. Both kinds have
`id` and `moves`. One with `forbidden` lists all those points, each with any note after a colon, or
has a dash. In any other, the side to move wins. The script exits with 1 if a row disagrees, or if
too few wins are proven.
"""

import argparse
import csv
import shlex
import subprocess
import sys
import time
from pathlib import Path


def ask(engine: list[str], moves: str, command: str) -> str:
    """The reply to a command, from a fresh process, so that no row helps the next."""
    script = f"set_position {moves}\n{command}\n"
    done = subprocess.run(engine, input=script, capture_output=True, text=True, check=False)
    replies = done.stdout.strip().split("\n\n")
    if done.returncode or replies[0].strip() != "=":
        sys.exit(f"{engine[0]} failed on {moves}:\n{done.stdout}{done.stderr}")
    return replies[-1].removeprefix("=").strip()


def check_forbidden(engine: list[str], rows: list[dict[str, str]]) -> bool:
    right = 0
    for row in rows:
        expected = {point.split(":")[0] for point in row["forbidden"].split()} - {"-"}
        found = set(ask(engine, row["moves"], "forbidden").split())
        right += found == expected
        if found != expected:
            print(f"{row['id']}: expected {sorted(expected)}, but got {sorted(found)}")
    print(f"{right} of {len(rows)} rows agree")
    return right == len(rows)


def check_wins(engine: list[str], rows: list[dict[str, str]], least: float) -> bool:
    proven = wrong = 0
    for row in rows:
        start = time.perf_counter()
        reply = ask(engine, row["moves"], "solve")
        print(f"{row['id']}\t{time.perf_counter() - start:.2f} s\t{reply}", flush=True)
        proven += reply.startswith("outcome win")
        wrong += reply.startswith(("outcome loss", "outcome draw"))
    print(f"{proven} of {len(rows)} wins proven, and {wrong} called something else")
    return 100 * proven >= least * len(rows) and not wrong


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("table", type=Path)
    parser.add_argument("engine", type=shlex.split, help="its command line, with the rule")
    parser.add_argument("--least", type=float, default=90, help="the percentage of wins to prove")
    options = parser.parse_args()
    try:
        lines = options.table.read_text(encoding="utf-8-sig").splitlines()
        rows = list(csv.DictReader((x for x in lines if not x.startswith("#")), delimiter="\t"))
        if not rows or not {"id", "moves"} <= rows[0].keys():
            sys.exit(f"{options.table} has no rows with the columns id and moves")
        if "forbidden" in rows[0]:
            passed = check_forbidden(options.engine, rows)
        else:
            passed = check_wins(options.engine, rows, options.least)
    except (OSError, UnicodeDecodeError) as error:
        sys.exit(str(error))
    sys.exit(0 if passed else 1)


if __name__ == "__main__":
    main()
