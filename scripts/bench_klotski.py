#!/usr/bin/env python3
"""Solves Klotski's named layouts with klotski-proto and with dnomd343/klotski, on one thread each.

The peer is a library. DRIVER is a program around its FastCal, which takes a layout's common code
and prints `plies N` if there is a solution. The two take turns, with a fresh process for every
layout, so that neither keeps anything from the last. Times include start-up.
It exits with 1 if they disagree.
"""

import argparse
import re
import statistics
import subprocess
import sys
import time


def run(command: list[str], text: str = "") -> tuple[float, str]:
    start = time.perf_counter()
    done = subprocess.run(command, input=text, capture_output=True, text=True, check=False)
    if done.returncode:
        sys.exit(f"{command[0]} failed:\n{(done.stdout + done.stderr)[-2000:]}")
    return time.perf_counter() - start, done.stdout


def peer_code(position: str) -> str:
    """Cao Cao's first cell, then two bits for each other block or empty cell, in reading order."""
    cells = list(position.replace("/", ""))
    head, bits = cells.index("C"), ""
    for index, letter in enumerate(cells):
        if letter in ".HVS":
            bits += f"{'.HVS'.index(letter):02b}"
        if letter in "HV":
            cells[index + (1 if letter == "H" else 4)] = "-"
    return f"{head:X}{int(bits.ljust(32, '0'), 2):08X}"


def plies(output: str) -> str:
    found = re.search(r"plies (\d+)", output)
    return found[1] if found else "none"


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("driver", metavar="DRIVER", help="the path of the peer's program")
    parser.add_argument("--klotski-proto", default="klotski-proto", help="the program's path")
    parser.add_argument("--rounds", type=int, default=9, choices=range(1, 100), metavar="1..99")
    options = parser.parse_args()
    driver, program = options.driver, options.klotski_proto
    _, listing = run([program], "layouts\n")
    positions = re.findall(r"\S+/\S+", listing)

    print("round | klotski-proto ms | peer ms")
    ratios = []
    for number in range(1, options.rounds + 1):
        ours, theirs = 0.0, 0.0
        for position in positions:
            our_time, our_answer = run([program], f"set_position {position}\nsolve\n")
            their_time, their_answer = run([driver, peer_code(position)])
            if plies(our_answer) != plies(their_answer):
                sys.exit(f"{position}: {plies(our_answer)}, and the peer {plies(their_answer)}")
            ours, theirs = ours + our_time, theirs + their_time
        print(f"{number} | {1000 * ours:.0f} | {1000 * theirs:.0f}", flush=True)
        ratios.append(theirs / ours)
    spread = f"rounds from {min(ratios):.2f} to {max(ratios):.2f}"
    median = statistics.median(ratios)
    print(f"{len(positions)} layouts: {median:.2f} times the peer's speed ({spread})")
    return 0


if __name__ == "__main__":
    try:
        sys.exit(main())
    except OSError as error:
        sys.exit(f"bench_klotski.py: {error}")
