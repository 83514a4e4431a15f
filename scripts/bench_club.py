#!/usr/bin/env python3
"""Plays many games at once against the engines of `arena serve`, on two cores. Linux only.

Each pupil answers at once with a random legal move, so every game is always waiting for an engine.
That is far harder than a real class. A game that ends is followed by another. It prints the peak
memory of the server with its engines, and how long replies took, from the pupil's move to the view
with the engine's. It exits with 1 if an engine failed or the memory passed 1 GB.
"""

import argparse
import json
import os
import random
import statistics
import subprocess
import sys
import tempfile
import time
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path
from typing import Any
from urllib.request import ProxyHandler, Request, build_opener

CORES = 2
MAX_BYTES = 10**9
SAMPLE_SECONDS = 0.1
DIRECT = build_opener(ProxyHandler({}))


def ask(url: str, body: object = None) -> Any:  # noqa: ANN401
    data = None if body is None else json.dumps(body).encode()
    with DIRECT.open(Request(url, data, {"content-type": "application/json"})) as response:
        return json.loads(response.read() or "null")


def play(api: str, game: str, level: int, seed: int, deadline: float) -> list[float]:
    """One pupil's games. Returns the seconds that each reply took."""
    chance = random.Random(seed)
    replies, view, url = [], None, ""
    while time.monotonic() < deadline:
        if view is None or view["phase"] != "person":
            terms = {"game": game, "players": [{}, {"level": level}]}
            url = f"{api}/games/{ask(f'{api}/games', terms)['id']}"
            view = ask(url)
        move, start = chance.choice(view["gestures"])["move"], time.monotonic()
        view = ask(url, {"action": "move", "text": move, "revision": view["revision"]})
        if view["phase"] == "engine":
            while view["phase"] == "engine":
                view = ask(f"{url}?after={view['revision']}") or view
            replies.append(time.monotonic() - start)
        if view["warnings"]:
            raise OSError(f"{game}: {view['warnings'][0]}")
    return replies


def resident_bytes(server: int) -> list[int]:
    """The memory of the server and of each process that it has started."""
    sizes = []
    for process in Path("/proc").glob("[0-9]*"):
        try:
            fields = (process / "stat").read_text().rpartition(")")[2].split()
        except OSError:
            continue  # It has just ended.
        if str(server) in (process.name, fields[1]):
            sizes.append(int(fields[21]) * os.sysconf("SC_PAGE_SIZE"))
    return sizes


def measure(options: argparse.Namespace, games: list[str], server: int, api: str) -> int:
    deadline, memory, processes = time.monotonic() + options.seconds, 0, 0
    with ThreadPoolExecutor(options.games) as pool:
        pupils = [
            pool.submit(play, api, games[n % len(games)], options.level or n % 10 + 1, n, deadline)
            for n in range(options.games)
        ]
        while not all(pupil.done() for pupil in pupils):
            sizes = resident_bytes(server)
            memory, processes = max(memory, sum(sizes)), max(processes, len(sizes))
            time.sleep(SAMPLE_SECONDS)
    replies = [seconds for pupil in pupils for seconds in pupil.result()]
    print(f"{options.games} games at once of {', '.join(games)}: {len(replies)} replies")
    print(f"reply: median {statistics.median(replies):.2f} s, slowest {max(replies):.2f} s")
    print(f"peak memory: {memory / 1e6:.0f} MB, in at most {processes} processes")
    return 0 if memory <= MAX_BYTES else 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--arena", default="arena", help="the program's path")
    parser.add_argument("--games", type=int, default=30, help="how many at once")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--level", type=int, help="every engine's (default: 1 to 10 by turns)")
    parser.add_argument("--game", action="append", help="only this one (default: all but puzzles)")
    options = parser.parse_args()
    os.sched_setaffinity(0, sorted(os.sched_getaffinity(0))[:CORES])
    listed = subprocess.check_output([options.arena, "games"], text=True).splitlines()
    games = options.game or [name for name, seats, *_ in map(str.split, listed) if seats == "2"]

    command = [options.arena, "serve", "--no-open", "--port", "0"]
    with (
        tempfile.TemporaryDirectory() as home,
        subprocess.Popen(
            command, stdout=subprocess.PIPE, text=True, env=os.environ | {"BOYI_HOME": home}
        ) as server,
    ):
        try:
            assert server.stdout
            address = server.stdout.readline().split()[-1]
            return measure(options, games, server.pid, f"{address}api")
        finally:
            server.kill()


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        sys.exit(f"bench_club.py: {error}")
