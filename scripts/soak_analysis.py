#!/usr/bin/env python3
"""Sends `gtp-go analysis` mixed JSON requests for a long time, and follows its memory. Linux only.

A batch has queries of random boards, rules and fields, searches that only `terminate` can end, and
bad requests. It exits with 1 if the engine ends or gives a reply that it should not. A missing
reply is waited for without end.
"""

import argparse
import json
import random
import shlex
import subprocess
import sys
import time
from collections import Counter
from typing import IO, Any

from memory_use import Peaks, resident_bytes

RULES = ["chinese", "japanese", "korean", "aga", "tromp-taylor", "new-zealand", "stone-scoring"]
SIZES = [(19, 19), (19, 19), (13, 13), (9, 9), (5, 5), (19, 7), (6, 11)]
EXTRAS = ["Policy", "Ownership", "OwnershipStdev", "MovesOwnership", "PVVisits"]
FAULTS: list[dict[str, Any]] = [
    {"boardXSize": 500},
    {"rules": "chess"},
    {"komi": 0.3},
    {"moves": [["B", "Z99"]]},
    {"analyzeTurns": [10_000]},
]

Request = dict[str, Any]
Reply = tuple[str, str]
"""A last reply's id, and what it is: an error, an action's echo or the number of a turn."""


def query(name: str, chance: random.Random) -> Request:
    width, height = chance.choice(SIZES)
    points = [f"({x},{y})" for x in range(width) for y in range(height)]
    chance.shuffle(points)
    played = points[: chance.randrange(len(points) // 2)]
    request = {
        "id": name,
        "moves": [["BW"[turn % 2], point] for turn, point in enumerate(played)],
        "rules": chance.choice(RULES),
        "komi": chance.randrange(-10, 20) / 2,
        "boardXSize": width,
        "boardYSize": height,
        "analyzeTurns": sorted({chance.randint(0, len(played)) for _ in range(3)}),
        "maxVisits": chance.choice([1, 2, 5, 10, 20, 100]),
        "priority": chance.randrange(-2, 3),
    }
    if chance.random() < 0.2:
        request["avoidMoves"] = [{"player": "B", "moves": points[-3:], "untilDepth": 2}]
    if chance.random() < 0.2:
        request["overrideSettings"] = {"wideRootNoise": chance.random() / 5}
    return request | {f"include{extra}": chance.random() < 0.3 for extra in EXTRAS}


def batch(number: int, chance: random.Random) -> tuple[list[Request], Counter[Reply]]:
    """Some requests, and the replies that they are owed."""
    requests, owed = [], Counter[Reply]()
    for name in (f"{number}-{part}" for part in range(chance.randint(1, 5))):
        request, kind = query(name, chance), chance.random()
        requests.append(request)
        if kind < 0.1:
            request |= chance.choice(FAULTS)
            owed[name, "error"] += 1
            continue
        owed.update((name, str(turn)) for turn in request["analyzeTurns"])
        if kind < 0.3:
            request |= {"maxVisits": 10**9, "reportDuringSearchEvery": 0.01}
            requests.append({"id": name, "action": "terminate", "terminateId": name})
            owed[name, "terminate"] += 1
        elif kind < 0.32:
            action = "clear_cache" if kind < 0.3002 else "query_version"
            requests.append({"id": name, "action": action})
            owed[name, action] += 1
    return requests, owed


def receive(output: IO[str], owed: Counter[Reply]) -> None:
    while owed.total():
        line = output.readline()
        if not line:
            raise OSError("the engine ended")
        reply = json.loads(line)
        if reply.get("isDuringSearch"):
            continue
        kind = "error" if "error" in reply else reply.get("action", reply.get("turnNumber"))
        if not owed[key := (reply.get("id"), str(kind))]:
            raise OSError(f"an unexpected reply: {line[:300]}")
        owed[key] -= 1


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--engine", type=shlex.split, default="gtp-go analysis", help="its command")
    parser.add_argument("--seconds", type=float, default=3600, help="default: %(default)s")
    parser.add_argument("--pause", type=float, default=0, help="the seconds between batches")
    options = parser.parse_args()
    if options.seconds <= 0 or options.pause < 0:
        parser.error("--seconds must be positive, and --pause must not be negative")

    chance, peaks, sent, pipe = random.Random(0), Peaks(options.seconds), 0, subprocess.PIPE
    with subprocess.Popen(options.engine, stdin=pipe, stdout=pipe, text=True) as engine:
        assert engine.stdin and engine.stdout
        try:
            while time.monotonic() < peaks.start + options.seconds:
                requests, owed = batch(sent, chance)
                print(*map(json.dumps, requests), sep="\n", file=engine.stdin, flush=True)
                receive(engine.stdout, owed)
                sent += len(requests)
                peaks.note(sum(resident_bytes(engine.pid)))
                time.sleep(options.pause)
            rest, _ = engine.communicate()
            if rest or engine.returncode:
                raise OSError(f"the engine ended with {engine.returncode}, after {rest[:300]!r}")
        finally:
            engine.kill()
    print(f"{sent} requests, each with its replies\npeak memory: {peaks}")


if __name__ == "__main__":
    try:
        main()
    except OSError as error:
        sys.exit(f"soak_analysis.py: {error}")
