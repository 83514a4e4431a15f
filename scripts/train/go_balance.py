"""Rescales a student's channels, so that the engine's 16-bit products run it more exactly.

Those products give all of a layer's inputs one scale, so a weak channel with large weights is
rounded coarsely. A channel can be doubled, and the weights that read it halved, without changing
the answers.
"""

from collections.abc import Sequence

import torch
from torch import nn

from .go_condition import Layer, watch
from .go_data import Batch
from .go_model import Block, Conv, Pooled, Student
from .go_symmetry import Ties

DAMPING = 0.01
"""A channel and its weights count as at least this strong, beside the average ones."""


def balance(student: Student, batches: Sequence[Batch], ties: Ties | None) -> None:
    """Makes each channel about as strong, among its layer's, as the weights that read it."""
    powers: dict[Layer, torch.Tensor] = {}

    def see(layer: Layer, rows: torch.Tensor) -> None:
        powers[layer] = powers.get(layer, 0) + rows.square().sum(0)

    def rescale(writers: list[Layer], readers: list[Conv]) -> None:
        channels = readers[0].shape[3]
        inputs = torch.cat([powers[reader].view(-1, channels) for reader in readers])
        weights = torch.cat([reader.weight.data.view(-1, channels) for reader in readers])
        wanted = (strength(weights.square()) - strength(inputs)) / 4
        if ties:
            # Channels that swap places must get the same factor.
            spread = torch.zeros_like(writers[0].weight)
            spread[:channels] = wanted[:, None]
            ties.average(writers[0].weight, spread)
            wanted = spread[:channels, 0]
        factors = wanted.round().exp2()
        for writer in writers:
            writer.weight.data[:channels] *= factors[:, None]
            if writer.bias is not None:
                writer.bias.data[:channels] *= factors
        for reader in readers:
            reader.weight.data.view(-1, channels).div_(factors)

    watch(student, batches, see)
    blocks = [block for block in student.blocks if isinstance(block, Block)]
    firsts = [b.first.conv if isinstance(b.first, Pooled) else b.first for b in blocks]
    rescale(
        [student.stem, student.from_globals, *(block.second for block in blocks)],
        [*firsts, student.policy.conv, student.value],
    )
    for block in blocks:
        writers = [layer for layer in block.first.modules() if isinstance(layer, Conv | nn.Linear)]
        rescale(writers, [block.second])


def strength(squares: torch.Tensor) -> torch.Tensor:
    """The base-2 logarithm of each column's sum, beside the average one."""
    sums = squares.sum(0)
    return (sums / sums.mean().clamp(min=1e-12) + DAMPING).log2()
