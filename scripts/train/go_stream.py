"""A stream of fresh training positions, each used a fixed number of times and then deleted.

The teacher labels a chunk of shards for each round. A game's positions are much alike, so a chunk
is not used up at once: a slice of it goes into each of the next `window` rounds. The first and
the last rounds of a stretch therefore have fewer slices. What a round holds follows from the
shards and the seed alone, so a stopped run can go on from its round's number.
"""

import math
import subprocess
from collections import defaultdict
from collections.abc import Iterator, Sequence
from concurrent.futures import Future, ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from .go_data import Batch, Records, batch_size, read_shard, shard_path, to_batch

SHARDS_PER_CHUNK = 20
"""One turn of the board sizes in `src/go/mod.rs`."""
CHUNKS_AHEAD = 8
"""How far the teacher may get ahead of the student."""


@dataclass(frozen=True)
class Stream:
    folder: Path
    chunks: int
    window: int
    uses: int
    seed: int

    @property
    def rounds(self) -> int:
        return self.chunks + self.window - 1

    def shards(self, chunk: int) -> range:
        return range(chunk * SHARDS_PER_CHUNK, (chunk + 1) * SHARDS_PER_CHUNK)

    def chunks_in(self, round_: int) -> range:
        return range(max(round_ - self.window + 1, 0), min(round_ + 1, self.chunks))

    def share_before(self, round_: int) -> float:
        """The share of the whole stretch that the earlier rounds hold."""
        slices = sum(len(self.chunks_in(earlier)) for earlier in range(round_))
        return slices / (self.chunks * self.window)

    def batches(self, round_: int, points: int) -> Iterator[tuple[float, Batch]]:
        """A round's batches of about `points` points, each with the share of the stretch left."""
        slices: defaultdict[int, list[Records]] = defaultdict(list)
        for chunk in self.chunks_in(round_):
            for number in self.shards(chunk):
                side, records = read_shard(shard_path(self.folder, number))
                rng = np.random.default_rng([self.seed, 0, number])
                order = np.concatenate([rng.permutation(len(records)) for _ in range(self.uses)])
                slices[side].append(records[np.array_split(order, self.window)[round_ - chunk]])

        rng = np.random.default_rng([self.seed, 1, round_])
        parts: list[tuple[int, Records]] = []
        for side in sorted(slices):
            records = np.concatenate(slices.pop(side))
            count = max(math.ceil(len(records) / batch_size(points, side)), 1)
            shuffled = records[rng.permutation(len(records))]
            parts += [(side, part) for part in np.array_split(shuffled, count)]
        before, after = self.share_before(round_), self.share_before(round_ + 1)
        shares = np.linspace(before, after, len(parts), endpoint=False)
        for done, index in zip(shares, rng.permutation(len(parts)), strict=True):
            side, records = parts[index]
            yield 1 - float(done), to_batch(records, side, int(rng.integers(8)))

    def delete_before(self, round_: int) -> None:
        """Deletes the shards that only earlier rounds used."""
        for number in range(self.chunks_in(round_).start * SHARDS_PER_CHUNK):
            shard_path(self.folder, number).unlink(missing_ok=True)


class Labeller:
    """Runs `boyi-train go-data` behind the fitting, one chunk at a time."""

    def __init__(self, stream: Stream, command: Sequence[str | Path]) -> None:
        self.stream, self.command = stream, command
        self.worker = ThreadPoolExecutor(1)
        self.jobs: dict[int, Future[None]] = {}

    def wait_for(self, round_: int) -> None:
        """Returns once a round's shards are there, with those of the next rounds ordered."""
        needed = self.stream.chunks_in(round_)
        for chunk in range(needed.start, min(needed.stop + CHUNKS_AHEAD, self.stream.chunks)):
            if chunk not in self.jobs:
                self.jobs[chunk] = self.worker.submit(self.label, self.stream.shards(chunk))
        for chunk in needed:
            self.jobs[chunk].result()

    def label(self, shards: range) -> None:
        if not all(shard_path(self.stream.folder, number).exists() for number in shards):
            place = [f"--out={self.stream.folder}", f"--seed={self.stream.seed}"]
            numbers = [f"--first={shards.start}", f"--shards={shards.stop}"]
            subprocess.run([*self.command, *place, *numbers], check=True)

    def close(self) -> None:
        self.worker.shutdown(cancel_futures=True)
