"""Batches of training positions, from the shards that `boyi-train go-data` writes.

`src/go/record.rs` describes the bytes. The features in them come from the engine's own encoder.
"""

import struct
from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import numpy.typing as npt
import torch

SPATIAL_FEATURES = 22
GLOBAL_FEATURES = 19
LARGEST_SIDE = 19
HEADER = struct.Struct("<8sII")
MAGIC = b"BOYIGO\0\0"
VERSION = 1

Records = npt.NDArray[np.void]


class DataError(Exception):
    """A shard or a checkpoint cannot be used."""


@dataclass
class Batch:
    """Positions of one board size with the teacher's labels, all for the side to move."""

    spatial: torch.Tensor
    globals: torch.Tensor
    policy: torch.Tensor
    """The pass comes last; illegal moves are negative."""
    outcome: torch.Tensor
    scores: torch.Tensor
    """The score's mean and deviation, and the lead, in points."""
    ownership: torch.Tensor

    def to(self, device: torch.device) -> "Batch":
        return Batch(**{name: tensor.to(device) for name, tensor in vars(self).items()})


def read_shard(path: Path) -> tuple[int, Records]:
    """A shard's board side and its records, which are read as they are used."""
    with path.open("rb") as file:
        magic, version, side = HEADER.unpack(file.read(HEADER.size).ljust(HEADER.size, b"\0"))
    if magic != MAGIC or not 2 <= side <= LARGEST_SIDE:
        raise DataError(f"{path} is not a shard of Go positions")
    if version != VERSION:
        raise DataError(f"{path} has format {version}, but this trainer reads format {VERSION}")
    area = side * side
    record = np.dtype(
        [
            ("spatial", "<u4", area),
            ("globals", "<f4", GLOBAL_FEATURES),
            ("values", "<f4", 6),
            ("policy", "<f2", area + 1),
            ("ownership", "i1", area),
        ]
    )
    length = path.stat().st_size - HEADER.size
    if length == 0 or length % record.itemsize:
        raise DataError(f"{path} is cut short; delete it and it will be made again")
    return side, np.memmap(path, record, "r", HEADER.size)


class Positions:
    """The records of many shards, by board side."""

    def __init__(self, paths: Iterable[Path]) -> None:
        parts: defaultdict[int, list[Records]] = defaultdict(list)
        for side, records in map(read_shard, paths):
            parts[side].append(np.array(records))
        self.by_side = {side: np.concatenate(parts.pop(side)) for side in sorted(parts)}

    def __len__(self) -> int:
        return sum(map(len, self.by_side.values()))

    def sample(self, points: int, rng: np.random.Generator) -> Batch:
        """About `points` points of random positions, all under one random symmetry."""
        shares = np.array([len(records) * side**2 for side, records in self.by_side.items()])
        side = int(rng.choice(list(self.by_side), p=shares / shares.sum()))
        records = self.by_side[side]
        chosen = rng.integers(len(records), size=batch_size(points, side))
        return to_batch(records[chosen], side, int(rng.integers(8)))

    def in_order(self, points: int) -> Iterator[Batch]:
        """Every position once, in batches of about `points` points."""
        for side, records in self.by_side.items():
            count = max(points // side**2, 1)
            for start in range(0, len(records), count):
                yield to_batch(records[start : start + count], side, 0)


def batch_size(points: int, side: int, most: int = 1024) -> int:
    return min(max(points // side**2, 1), most)


def shard_path(folder: Path, number: int) -> Path:
    return folder / f"{number:06}.shard"


def turned(side: int, symmetry: int) -> npt.NDArray[np.intp]:
    """The numbers of a square's points, after one of the eight ways to turn and mirror it."""
    board = np.rot90(np.arange(side * side).reshape(side, side), symmetry % 4)
    return (board.T if symmetry >= 4 else board).ravel()


def to_batch(records: Records, side: int, symmetry: int) -> Batch:
    """Unpacks records, turned and mirrored by one of the eight symmetries."""
    order = turned(side, symmetry)
    masks = np.ascontiguousarray(records["spatial"][:, order]).view(np.uint8)
    bits = np.unpackbits(
        masks.reshape(-1, side, side, 4), axis=3, count=SPATIAL_FEATURES, bitorder="little"
    )

    def tensor(values: npt.ArrayLike) -> torch.Tensor:
        return torch.from_numpy(np.array(values, dtype=np.float32, order="C"))

    return Batch(
        spatial=tensor(bits).permute(0, 3, 1, 2),
        globals=tensor(records["globals"]),
        policy=tensor(records["policy"][:, [*order, side * side]]),
        outcome=tensor(records["values"][:, :3]),
        scores=tensor(records["values"][:, 3:]),
        ownership=tensor(records["ownership"][:, order]) / 127,
    )
