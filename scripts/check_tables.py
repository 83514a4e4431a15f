#!/usr/bin/env python3
"""Checks the engines against tables of move counts, Watermelon results and Klotski solutions.

The folder holds perft.tsv, watermelon.tsv and klotski.tsv, each with a line of column names.
It prints every answer that differs from its row, and then exits with 1.
"""

import argparse
import csv
import re
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from pathlib import Path

# The program and options for each name in the `game` column of perft.tsv.
GAMES = {
    "jungle": "jungle-proto",
    "watermelon": "watermelon-proto --no-table",
    "checkers2": "chinesecheckers-proto --players 2",
    "checkers3": "chinesecheckers-proto --players 3",
    "checkers4": "chinesecheckers-proto --players 4",
    "checkers6": "chinesecheckers-proto --players 6",
    "checkers2-long": "chinesecheckers-proto --players 2 --long-hops",
    "checkers6-long": "chinesecheckers-proto --players 6 --long-hops",
    "halma8": "halma-proto --size 8",
    "halma10": "halma-proto --size 10",
    "halma16": "halma-proto --size 16",
    "halma16-four": "halma-proto --size 16 --players 4",
    "klotski-block": "klotski-proto --metric block",
    "klotski-line": "klotski-proto --metric line",
    "klotski-step": "klotski-proto --metric step",
}

Row = dict[str, str]
# What was asked, the engine's answer, and the table's.
Comparison = tuple[str, str, str]


def ask(command: list[str | Path], questions: list[str]) -> list[str]:
    """An engine's answers. A refusal keeps its question mark, so that it equals nothing."""
    text = "".join(f"{question}\n" for question in questions)
    run = subprocess.run(command, input=text, stdout=subprocess.PIPE, encoding="utf-8", check=True)
    return [answer.removeprefix("=").strip() for answer in run.stdout.split("\n\n")[:-1]]


def value(key: str, answer: str) -> str:
    found = re.search(rf"\b{key} (\S+)", answer)
    return found[1] if found else "-"


def perft(row: Row, options: argparse.Namespace) -> Iterator[Comparison]:
    program, *flags = GAMES[row["game"]].split()
    depths = range(1, len(row["counts"].split()) + 1)
    questions = [f"set_position {row['position']}", *(f"perft {depth}" for depth in depths)]
    answers = ask([options.programs / program, *flags], questions)
    yield "counts", " ".join(answers).strip(), row["counts"]


def watermelon(row: Row, options: argparse.Namespace) -> Iterator[Comparison]:
    command = [options.programs / "watermelon-proto", "--table", options.table]
    refusal, solved, hints = ask(command, [f"set_position {row['position']}", "solve", "hint 99"])
    yield "set_position", refusal, ""

    def result(answer: str) -> str:
        return f"{value('outcome', answer)} {value('plies', answer)}"

    expected = f"{row['outcome']} {row['plies']}"
    best = sorted(value("move", hint) for hint in hints.splitlines() if result(hint) == expected)
    yield "solve", result(solved), expected
    yield "the best moves", " ".join(best), row["best_moves"]
    yield "solve's move is among them", str(value("move", solved) in best), "True"


def klotski(row: Row, options: argparse.Namespace) -> Iterator[Comparison]:
    program, start = options.programs / "klotski-proto", f"set_position {row['position']}"
    for name in (row["name"], row["id"]):
        answers = ask([program], [f"layout {name}", "position"])
        yield f"layout {name}", "".join(answers), row["position"]
    yield "reachable", "".join(ask([program], [start, "reachable"])), row["reachable"]
    for metric in ("block", "line", "step"):
        command = [program, "--metric", metric]
        _, solved, hint = ask(command, [start, "solve", "hint"])
        expected = "loss -" if row[metric] == "-" else f"win {row[metric]}"
        yield metric, f"{value('outcome', solved)} {value('plies', solved)}", expected
        if row[metric] != "-":
            moves = hint.partition(" pv ")[2].split()
            end = "".join(ask(command, [start, *(f"play {move}" for move in moves), "result"]))
            yield f"{metric}, played out", f"{end} in {len(moves)}", f"solved in {row[metric]}"


def check_all(options: argparse.Namespace) -> bool:
    all_agree = True
    for check in (perft, klotski, watermelon):
        if check is watermelon and not options.table.exists():
            ask([options.programs / "watermelon-proto", "build-table", options.table], [])
        path = options.tables / f"{check.__name__}.tsv"
        rows = list(csv.DictReader(path.read_text("utf-8-sig").splitlines(), delimiter="\t"))
        wrong = set()
        for line, row in enumerate(rows, 2):
            for question, found, expected in check(row, options):
                if found != expected:
                    print(f"{path}:{line}: {question}: found {found!r}, expected {expected!r}")
                    wrong.add(line)
        print(f"{path.name}: {len(rows) - len(wrong)} of {len(rows)} rows agree", flush=True)
        all_agree = all_agree and bool(rows) and not wrong
    return all_agree


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("tables", type=Path, help="the folder of the tables")
    parser.add_argument(
        "programs", type=lambda name: Path(name).resolve(), help="the engines' folder"
    )
    parser.add_argument("--table", type=Path, help="Watermelon's table, which is built if missing")
    options = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        options.table = options.table or Path(folder, "watermelon.table")
        return 0 if check_all(options) else 1


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyError as name:
        sys.exit(f"check_tables.py: {name} is a missing column or an unknown game")
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"check_tables.py: {error}")
