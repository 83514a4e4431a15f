"""The latest labelled positions, packed in the memory of the device that learns from them."""

from dataclasses import replace
from functools import cache
from typing import TypeAlias

import numpy as np
import torch

from .go_data import SPATIAL_FEATURES, Batch, Records, batch_size, turned

MOST_BOARDS = 4096
"""In a batch. Tiny boards have few positions to learn."""

Columns: TypeAlias = dict[str, torch.Tensor]
"""A tensor for each field of a batch. The spatial features are a bit each, as in a shard."""


def boards(points: int, side: int) -> int:
    return batch_size(points, side, MOST_BOARDS)


def upload(records: Records, device: torch.device) -> Columns:
    arrays = {
        "spatial": records["spatial"].view("<i4"),
        "globals": records["globals"],
        "policy": records["policy"],
        "outcome": records["values"][:, :3],
        "scores": records["values"][:, 3:],
        "ownership": records["ownership"],
    }
    tensors = {name: torch.from_numpy(np.array(array)) for name, array in arrays.items()}
    if device.type == "cuda":  # then the copy need not wait for the work before it
        tensors = {name: tensor.pin_memory() for name, tensor in tensors.items()}
    return {name: tensor.to(device, non_blocking=True) for name, tensor in tensors.items()}


def unpack(columns: Columns, side: int) -> Batch:
    masks = columns["spatial"].view(-1, side, side, 1)
    bits = masks >> torch.arange(SPATIAL_FEATURES, dtype=masks.dtype, device=masks.device) & 1
    floats = Batch(**{name: column.float() for name, column in columns.items()})
    return replace(
        floats, spatial=bits.float().permute(0, 3, 1, 2), ownership=floats.ownership / 127
    )


def relabelled(columns: Columns, labels: Batch) -> Columns:
    return columns | {
        "policy": labels.policy.half(),
        "outcome": labels.outcome,
        "scores": labels.scores,
        "ownership": (labels.ownership * 127).round().to(torch.int8),
    }


@cache
def turn(side: int, symmetry: int, device: torch.device) -> torch.Tensor:
    """The order of a turned board's points, and then the pass."""
    return torch.tensor([*turned(side, symmetry), side**2], device=device)


class Shelf:
    """The positions of one board size."""

    def __init__(self, columns: Columns) -> None:
        self.columns, self.count, self.oldest = columns, len(columns["globals"]), 0

    def extend(self, new: Columns) -> None:
        end = self.count + len(new["globals"])
        for name, column in self.columns.items():
            if end > len(column):
                self.columns[name] = column.new_empty(2 * end, column.shape[1])
                self.columns[name][: len(column)] = column
            self.columns[name][self.count : end] = new[name]
        self.count = end

    def overwrite(self, new: Columns) -> None:
        """The oldest positions give way. There must be at least as many as the new ones."""
        count = len(new["globals"])
        rows = (torch.arange(count, device=new["globals"].device) + self.oldest) % self.count
        for name, column in self.columns.items():
            column.index_copy_(0, rows, new[name])
        self.oldest = (self.oldest + count) % self.count


class Replay:
    """It grows to about `capacity` points. From then on, new positions replace the oldest."""

    def __init__(self, capacity: int, seed: int) -> None:
        self.capacity, self.rng = capacity, np.random.default_rng(seed)
        self.shelves: dict[int, Shelf] = {}

    def points(self) -> list[int]:
        return [shelf.count * side**2 for side, shelf in self.shelves.items()]

    def add(self, side: int, columns: Columns) -> None:
        if side not in self.shelves:
            self.shelves[side] = Shelf(columns)
        elif sum(self.points()) < self.capacity:
            self.shelves[side].extend(columns)
        else:
            self.shelves[side].overwrite(columns)

    def sample(self, points: int) -> Batch:
        """About `points` points of random positions of one size, under one random symmetry."""
        shares = np.array(self.points())
        side = int(self.rng.choice(list(self.shelves), p=shares / shares.sum()))
        shelf = self.shelves[side]
        device = shelf.columns["globals"].device
        rows = torch.randint(shelf.count, [boards(points, side)], device=device)
        columns = {name: column[rows] for name, column in shelf.columns.items()}
        order = turn(side, int(self.rng.integers(8)), device)
        for name in ("spatial", "policy", "ownership"):
            columns[name] = columns[name][:, order[: columns[name].shape[1]]]
        return unpack(columns, side)
