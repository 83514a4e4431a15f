"""Ties a student's weights together, so that it answers alike on a turned or mirrored board.

Go has eight symmetries. A free student must learn each shape in all eight, and a tied one learns it
once. Some channels stay as they are when the board turns. The others come in sets of four or
eight, one for each direction, which swap places. Every weight then equals those that the
symmetries take it to. The exported file holds them all, so the engine needs to know nothing of it.
"""

from collections.abc import Sequence
from itertools import chain, cycle, islice

import numpy as np
import numpy.typing as npt
import torch
from torch import nn

from .go_convolve import LANES
from .go_data import DataError, turned
from .go_model import POOLED_CHANNELS, Block, Conv, Pooled, Student

Moves = npt.NDArray[np.intp]
"""For each symmetry, where each channel, tap or weight goes."""


def directions(points: list[int], side: int) -> Moves:
    """A set of channels that swap places as these points of a square do."""
    return np.array([[points.index(to) for to in turned(side, turn)[points]] for turn in range(8)])


SIDES = directions([1, 3, 5, 7], 3)
CORNERS = directions([0, 2, 6, 8], 3)
KNIGHTS = directions([1, 3, 5, 9, 15, 19, 21, 23], 5)

TRUNK = [[SIDES, SIDES], [KNIGHTS], [SIDES, CORNERS]]
MIDDLE = [[SIDES, SIDES, CORNERS], [KNIGHTS, SIDES], [KNIGHTS, SIDES, CORNERS]]
"""The sets in each lane of 16 channels, in rotation; the rest of a lane has no direction. A free
student ends up much like this: with directions in half its trunk, and in most of a block's middle.
Changing either makes the tied networks that exist look free."""


def still(channels: int) -> Moves:
    return np.tile(np.arange(channels), (8, 1))


def joined(parts: Sequence[Moves]) -> Moves:
    starts = np.cumsum([0, *(part.shape[1] for part in parts[:-1])])
    return np.concatenate([part + start for part, start in zip(parts, starts, strict=True)], 1)


def laid_out(lanes: list[list[Moves]], channels: int) -> Moves:
    filled = ([*sets, still(LANES - joined(sets).shape[1])] for sets in cycle(lanes))
    return joined([*chain(*islice(filled, channels // LANES))])


class Ties:
    """Which of a student's weights are equal. The inputs, the pooled channels and the heads have
    no direction."""

    def __init__(self, student: Student) -> None:
        if student.channels % LANES:
            raise DataError(f"a symmetric student needs channels in multiples of {LANES}")
        self.groups: dict[nn.Parameter, tuple[torch.Tensor, torch.Tensor]] = {}
        """For each weight, the first of those that it equals, and their number."""
        trunk = laid_out(TRUNK, student.channels)
        self.tie(student.stem, outputs=trunk)
        self.tie(student.from_globals, outputs=trunk)
        for block in student.blocks:
            assert isinstance(block, Block)
            middle = laid_out(MIDDLE, block.second.shape[3])
            if isinstance(block.first, Pooled):
                self.tie(block.first.conv, trunk, joined([middle, still(POOLED_CHANNELS)]))
                self.tie(block.first.to_bias, outputs=middle)
            else:
                self.tie(block.first, trunk, middle)
            self.tie(block.second, middle, trunk)
        self.tie(student.policy.conv, trunk)
        self.tie(student.value, trunk)

    def tie(
        self, layer: Conv | nn.Linear, inputs: Moves | None = None, outputs: Moves | None = None
    ) -> None:
        width = layer.shape[1] if isinstance(layer, Conv) else 1
        taps = np.array([turned(width, turn) for turn in range(8)])
        outputs = still(len(layer.weight)) if outputs is None else outputs
        inputs = still(layer.weight.shape[1] // width**2) if inputs is None else inputs
        rows = outputs[:, :, None] * width**2 + taps[:, None]
        places = rows[..., None] * inputs.shape[1] + inputs[:, None, None]
        for weights, moves in ((layer.weight, places), (layer.bias, outputs)):
            if weights is not None:
                firsts = torch.from_numpy(moves.min(0).ravel()).to(weights.device)
                self.groups[weights] = firsts, firsts.bincount()[firsts].float()

    def hold(self) -> bool:
        return all(
            torch.equal(weights.flatten(), weights.flatten()[firsts])
            for weights, (firsts, _) in self.groups.items()
        )

    def impose(self) -> None:
        """Gives each weight the value of the first that it is tied to. Unlike their mean, that
        keeps the size of random weights."""
        for weights, (firsts, _) in self.groups.items():
            weights.data.view(-1).copy_(weights.data.view(-1)[firsts])

    def average(self, weights: nn.Parameter, values: torch.Tensor) -> None:
        """Replaces each of `values`, one for each of `weights`, by the mean of those tied to it."""
        firsts, counts = self.groups[weights]
        sums = values.new_zeros(len(firsts)).index_add_(0, firsts, values.flatten())
        values.copy_((sums.index_select(0, firsts) / counts).view_as(values))

    def average_gradients(self) -> None:
        for weights in self.groups:
            assert weights.grad is not None
            self.average(weights, weights.grad)

    def average_weights(self) -> None:
        for weights in self.groups:
            self.average(weights, weights.data)


def is_symmetric(student: Student) -> bool:
    return student.channels % LANES == 0 and Ties(student).hold()
