#!/usr/bin/env python3
"""Runs a match through gogui-twogtp, with colours alternating, and sums it up for ENGINE.

gogui-twogtp exits with 0 even when games ended in an error; this exits with 1 then, and also when
games are missing or have no result. Given the same --out again, it plays only the missing games.
"""

import argparse
import math
import subprocess
import sys
from collections import Counter
from dataclasses import dataclass
from pathlib import Path

Z_95 = 1.959964


@dataclass(frozen=True)
class Game:
    """One row of twogtp's table, in which `B` always stands for ENGINE, whatever its colour."""

    number: str
    outcome: str
    """`win`, `loss`, `draw`, `error` or `disputed`."""
    detail: str
    duplicate: bool


def outcome_of(result: str) -> str | None:
    if result.upper().startswith(("B+", "W+")):
        return "win" if result[0] in "Bb" else "loss"
    return "draw" if result.lower() in ("0", "0.0", "draw") else None


def read_games(table: str) -> list[Game]:
    """The referee's word counts; without one, the players must agree on the winner."""
    games = []
    for line in table.splitlines():
        if line.startswith("#") or not line.strip():
            continue
        fields = line.split("\t")
        if len(fields) < 12:
            raise ValueError(f"not a row of gogui-twogtp's table: {line!r}")
        number, ours, theirs, referee, _, duplicate = fields[:6]
        if fields[11] != "0":
            outcome, detail = "error", " ".join(fields[12:])
        else:
            agreed = outcome_of(ours) if outcome_of(ours) == outcome_of(theirs) else None
            outcome, detail = outcome_of(referee) or agreed or "disputed", f"{ours} and {theirs}"
        games.append(Game(number, outcome, detail, duplicate != "-"))
    return games


def wilson_interval(score: float, games: int) -> tuple[float, float]:
    """The 95% interval of the share of points."""
    share, spread = score / games, Z_95**2 / games
    radius = math.sqrt(spread * share * (1 - share) + spread**2 / 4)
    low, high = ((share + spread / 2 + sign * radius) / (1 + spread) for sign in (-1, 1))
    return max(low, 0.0), min(high, 1.0)


def summarise(games: list[Game], wanted: int) -> tuple[str, bool]:
    """The report, and whether the match is complete and free of errors."""
    counts = Counter(game.outcome for game in games)
    faulty = [game for game in games if game.outcome in ("error", "disputed")]
    lines = [f"game {game.number}: {game.outcome}: {game.detail}" for game in faulty]
    lines.append(
        f"{len(games)} of {wanted} games: {counts['win']} wins, {counts['loss']} losses, "
        f"{counts['draw']} draws, {counts['error']} errors, {counts['disputed']} disputed, "
        f"{sum(game.duplicate for game in games)} duplicates"
    )
    if decided := len(games) - len(faulty):
        score = counts["win"] + counts["draw"] / 2
        low, high = wilson_interval(score, decided)
        lines.append(f"score {score / decided:.0%}, 95% interval {low:.0%} to {high:.0%}")
    return "\n".join(lines), not faulty and len(games) >= wanted


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("engine", metavar="ENGINE", help="a command line")
    parser.add_argument("opponent", metavar="OPPONENT", help="a command line")
    parser.add_argument("--out", type=Path, required=True, help="the folder for the games")
    parser.add_argument("--referee", help="a GTP engine that checks moves and counts")
    parser.add_argument("--games", type=int, default=20, help="default: %(default)s")
    parser.add_argument("--size", type=int, default=9, help="default: %(default)s")
    parser.add_argument("--komi", default="7.5", help="default: %(default)s")
    parser.add_argument("--twogtp", default="gogui-twogtp", help="the program's path")
    options = parser.parse_args()
    if options.games < 1:
        parser.error("--games must be at least 1")

    command = [options.twogtp, "-auto", "-alternate", "-sgffile", str(options.out / "game")]
    command += ["-black", options.engine, "-white", options.opponent, "-komi", options.komi]
    command += ["-games", str(options.games), "-size", str(options.size)]
    if options.referee:
        command += ["-referee", options.referee]
    try:
        options.out.mkdir(parents=True, exist_ok=True)
        status = subprocess.run(command, check=False).returncode
        games = read_games((options.out / "game.dat").read_text(errors="replace"))
    except (OSError, ValueError) as error:
        sys.exit(f"twogtp_match.py: {error}")
    report, clean = summarise(games, options.games)
    print(report)
    return 0 if clean and status == 0 else 1


if __name__ == "__main__":
    sys.exit(main())
