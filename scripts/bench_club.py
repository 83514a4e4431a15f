#!/usr/bin/env python3
"""Plays many games at once against the engines of `arena serve`, on two cores. Linux only.

Each pupil answers with a random legal move, by default at once, so every game is always waiting for
an engine. That is far harder than a real class. A game that ends is followed by another. It prints
the peak memory of the server with its engines, and how long replies took, from the pupil's move to
the view with the engine's. It exits with 1 if an engine failed or the memory passed 1 GB.
The server keeps at most 2,000 games, so a long run needs `--think`.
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
from typing import Any
from urllib.error import HTTPError
from urllib.request import ProxyHandler, Request, build_opener

from memory_use import Peaks, resident_bytes

CORES = 2
MAX_BYTES = 10**9
MOST_SAMPLES = 600
SAMPLE_SECONDS = 0.1
DIRECT = build_opener(ProxyHandler({}))


def ask(url: str, body: object = None) -> Any:  # noqa: ANN401
    data = None if body is None else json.dumps(body).encode()
    try:
        with DIRECT.open(Request(url, data, {"content-type": "application/json"})) as response:
            return json.loads(response.read() or "null")
    except HTTPError as refusal:
        raise OSError(f"the server refused {body}: {refusal.read().decode()}") from refusal


def play(
    api: str, terms: dict[str, Any], seed: int, think: float, deadline: float
) -> tuple[int, list[float]]:
    """One pupil's games. Returns how many were begun, and the seconds that each reply took."""
    chance = random.Random(seed)
    begun, replies, view, url = 0, [], None, ""
    while time.monotonic() < deadline:
        if view is None or view["phase"] != "person":
            url = f"{api}/games/{ask(f'{api}/games', terms)['id']}"
            begun, view = begun + 1, ask(url)
        time.sleep(think)
        move, start = chance.choice(view["gestures"])["move"], time.monotonic()
        view = ask(url, {"action": "move", "text": move, "revision": view["revision"]})
        if view["phase"] == "engine":
            while view["phase"] == "engine":
                view = ask(f"{url}?after={view['revision']}") or view
            replies.append(time.monotonic() - start)
        if view["warnings"]:
            raise OSError(f"{terms['game']}: {view['warnings'][0]}")
    return begun, replies


def measure(options: argparse.Namespace, games: list[str], server: int, api: str) -> int:
    def pupil(seat: int) -> tuple[int, list[float]]:
        engine = {"level": options.level or seat % 10 + 1}
        terms = {"game": games[seat % len(games)], "players": [{}, engine]}
        return play(api, terms, seat, options.think, peaks.start + options.seconds)

    peaks, processes = Peaks(options.seconds), 0
    with ThreadPoolExecutor(options.games) as pool:
        pupils = [pool.submit(pupil, seat) for seat in range(options.games)]
        while not all(pupil.done() for pupil in pupils):
            sizes = resident_bytes(server)
            peaks.note(sum(sizes))
            processes = max(processes, len(sizes))
            time.sleep(max(SAMPLE_SECONDS, options.seconds / MOST_SAMPLES))
    begun, times = zip(*(pupil.result() for pupil in pupils), strict=True)
    replies = [seconds for some in times for seconds in some]
    print(f"{sum(begun)} games, {options.games} at once, of {', '.join(games)}")
    median, slowest = statistics.median(replies), max(replies)
    print(f"{len(replies)} replies: median {median:.2f} s, slowest {slowest:.2f} s")
    print(f"peak memory: {peaks}, in at most {processes} processes")
    return 0 if max(peaks.bytes) <= MAX_BYTES else 1


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--arena", default="arena", help="the program's path")
    parser.add_argument("--games", type=int, default=30, help="how many at once")
    parser.add_argument("--seconds", type=float, default=60)
    parser.add_argument("--think", type=float, default=0, help="a pupil's seconds for each move")
    parser.add_argument("--level", type=int, help="every engine's (default: 1 to 10 by turns)")
    parser.add_argument("--game", action="append", help="only this one (default: all but puzzles)")
    options = parser.parse_args()
    if options.seconds <= 0 or options.think < 0:
        parser.error("--seconds must be positive, and --think must not be negative")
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
