"""Positions from the student's own games, played on the CPU's cores while a GPU does the rest."""

import subprocess
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from itertools import count
from pathlib import Path

import numpy as np

from .cargo import build
from .go_data import Records, read_shard, shard_path
from .go_replay import boards

TENTHS_KEPT = 7
"""Of a game's positions. With tens of thousands of games, none is learnt by heart."""
SHARDS_AHEAD = 4
"""For each core."""


class Games:
    """Each shard is played by the network that is in `player` at the time."""

    def __init__(self, player: Path, folder: Path, seed: int, cores: int) -> None:
        self.command = [build("boyi-train"), "go-data", "--threads=1", f"--tenths={TENTHS_KEPT}"]
        self.command += [f"--teacher={player}", f"--student={player}"]
        self.command += [f"--out={folder}", f"--seed={seed}"]
        self.folder, self.numbers, self.workers = folder, count(), ThreadPoolExecutor(cores)
        self.jobs = deque(
            self.workers.submit(self.play, next(self.numbers)) for _ in range(SHARDS_AHEAD * cores)
        )
        self.spare: dict[int, Records] = {}

    def play(self, number: int) -> tuple[int, Records]:
        subprocess.run([*self.command, f"--first={number}", f"--shards={number + 1}"], check=True)
        side, mapped = read_shard(shard_path(self.folder, number))
        records = np.array(mapped)
        del mapped  # Windows deletes no file that is mapped
        shard_path(self.folder, number).unlink()
        return side, records

    def ready(self) -> bool:
        return self.jobs[0].done()

    def take(self, points: int) -> tuple[int, list[Records]]:
        """The next shard's board side, and its positions in full batches of about `points` points.
        What is left over waits for the next shard of that size."""
        side, records = self.jobs.popleft().result()
        self.jobs.append(self.workers.submit(self.play, next(self.numbers)))
        records = np.concatenate([self.spare.get(side, records[:0]), records])
        size = boards(points, side)
        *batches, self.spare[side] = np.split(records, range(size, len(records) + 1, size))
        return side, batches

    def close(self) -> None:
        self.workers.shutdown(cancel_futures=True)
