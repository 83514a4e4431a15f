#!/usr/bin/env python3
"""Times the analysis of a whole game by gtp-go and by KataGo, and measures how well they agree.

Both get the same network, config and query, and take turns. A run is timed from the line that
says the engine is ready to its last reply. Two runs of KataGo differ by chance, so their agreement
is the yardstick for ours with each of them.
"""

import argparse
import itertools
import json
import statistics
import subprocess
import sys
import tempfile
import time
from dataclasses import dataclass
from pathlib import Path
from typing import Any

READY = "ready to begin handling requests"
CONFIG = """\
reportAnalysisWinratesAs = BLACK
numAnalysisThreads = {cores}
numSearchThreads = 1
numEigenThreadsPerModel = {cores}
nnMaxBatchSize = {cores}
nnCacheSizePowerOfTwo = 18
logToStderr = false
"""


@dataclass
class Run:
    seconds: float
    best_moves: list[set[str]]
    """For each turn, the first move and those that are the same by symmetry."""
    leads: list[float]


def game_query(gtp_go: str, game: Path, visits: int) -> dict[str, Any]:
    """A query for every turn of the game, which gtp-go reads for us."""
    load = f"loadsgf {game}"
    commands = [load, "move_history", "query_boardsize", "get_komi", "kata-get-rules"]
    commands += [f"{load} 1", "list_stones b", "list_stones w"]
    script = "\n".join(commands)
    output = subprocess.run([gtp_go], input=script, capture_output=True, text=True, check=True)
    replies = output.stdout.split("\n\n")[:-1]
    if failures := [reply for reply in replies if not reply.startswith("=")]:
        sys.exit(failures[0])
    _, history, size, komi, rules, _, black, white = (reply[1:].strip() for reply in replies)
    moves = [line.split() for line in reversed(history.splitlines())]
    stones = [["B", point] for point in black.split()] + [["W", point] for point in white.split()]
    width, _, height = size.replace(":", " ").partition(" ")
    return {
        "id": "game",
        "initialStones": stones,
        "moves": moves,
        "rules": json.loads(rules),
        "komi": float(komi),
        "boardXSize": int(width),
        "boardYSize": int(height or width),
        "analyzeTurns": list(range(len(moves) + 1)),
        "maxVisits": visits,
        "includeOwnership": True,
    }


def analyse(program: str, options: list[str], query: dict[str, Any]) -> Run:
    pipe = subprocess.PIPE
    command = [program, "analysis", *options]
    with subprocess.Popen(command, stdin=pipe, stdout=pipe, stderr=pipe, text=True) as engine:
        assert engine.stderr
        remarks = list(itertools.takewhile(lambda line: READY not in line, engine.stderr))
        start = time.monotonic()
        output, _ = engine.communicate(json.dumps(query) + "\n")
        seconds = time.monotonic() - start
    replies = [reply for reply in map(json.loads, output.splitlines()) if "rootInfo" in reply]
    if len(replies) != len(query["analyzeTurns"]):
        sys.exit(f"{program} failed:\n{(''.join(remarks) + output)[-2000:]}")
    replies.sort(key=lambda reply: reply["turnNumber"])
    leads = [reply["rootInfo"]["scoreLead"] for reply in replies]
    return Run(seconds, [best_moves(reply["moveInfos"]) for reply in replies], leads)


def best_moves(infos: list[dict[str, Any]]) -> set[str]:
    first = min(infos, key=lambda info: int(info["order"]))
    searched = first.get("isSymmetryOf", first["move"])
    return {info["move"] for info in infos if info.get("isSymmetryOf", info["move"]) == searched}


def agreement(pairs: list[tuple[Run, Run]]) -> str:
    """Means over the pairs of runs, with 95% intervals over the turns."""

    def interval(by_pair: list[list[float]], digits: int) -> str:
        by_turn = [statistics.mean(turn) for turn in zip(*by_pair, strict=True)]
        margin = 1.96 * statistics.stdev(by_turn) / len(by_turn) ** 0.5
        return f"{statistics.mean(by_turn):.{digits}f} ± {margin:.{digits}f}"

    same = [
        [100.0 * bool(x & y) for x, y in zip(a.best_moves, b.best_moves, strict=True)]
        for a, b in pairs
    ]
    apart = [[abs(x - y) for x, y in zip(a.leads, b.leads, strict=True)] for a, b in pairs]
    return f"same best move {interval(same, 1)}%, leads {interval(apart, 2)} points apart"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", metavar="MODEL", type=Path, help="a KataGo network")
    parser.add_argument("game", metavar="GAME.sgf", type=Path)
    parser.add_argument("--gtp-go", default="gtp-go", help="the program's path")
    parser.add_argument("--katago", default="katago", help="the program's path")
    parser.add_argument("--visits", type=int, default=100, help="default: %(default)s")
    parser.add_argument("--cores", type=int, default=1, help="default: %(default)s")
    parser.add_argument("--rounds", type=int, default=2, help="default: %(default)s")
    options = parser.parse_args()
    if min(options.rounds, options.visits) < 2:
        parser.error("--rounds and --visits must be at least 2")

    query = game_query(options.gtp_go, options.game, options.visits)
    ours, theirs = [], []
    with tempfile.TemporaryDirectory() as folder:
        config = Path(folder) / "analysis.cfg"
        config.write_text(CONFIG.format(cores=options.cores))
        launch = ["-model", str(options.model), "-config", str(config)]
        for _ in range(options.rounds):
            ours.append(analyse(options.gtp_go, launch, query))
            theirs.append(analyse(options.katago, launch, query))
            times = ours[-1].seconds, theirs[-1].seconds
            print(f"gtp-go {times[0]:.1f} s, KataGo {times[1]:.1f} s: {times[0] / times[1]:.2f}")
    print(f"{len(query['analyzeTurns'])} turns of {options.visits} visits")
    print("KataGo and KataGo:", agreement(list(itertools.combinations(theirs, 2))))
    print("gtp-go and KataGo:", agreement(list(itertools.product(ours, theirs))))


if __name__ == "__main__":
    try:
        main()
    except (OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"bench_analysis.py: {error}")
