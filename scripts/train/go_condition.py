"""Looks at the inputs of the student's layers on real positions, to keep its training healthy.

The student has no normalisation. Its rectified inputs are all positive and much alike, so a step
of the weights that is small for most patterns is far too large for their mean. That kills
channels, and in time whole blocks.
"""

from collections import defaultdict
from collections.abc import Callable, Sequence
from typing import TypeAlias

import torch
from torch import nn
from torch.nn import functional

from .go_data import Batch
from .go_model import Block, Conv, Pooled, Student

DAMPING = 0.001
"""Whitening treats each pattern of the inputs as at least this strong, beside their average."""
LEAST_ACTIVE = 0.0003
"""A channel that is positive more rarely than this is dead."""
POINT_STRIDE = 3
"""Neighbouring points are much alike, so only one in this many is looked at."""

Layer: TypeAlias = Conv | nn.Linear


def watch(
    student: Student, batches: Sequence[Batch], see: Callable[[Layer, torch.Tensor], None]
) -> None:
    """Shows `see` each layer with the rows that its weights multiply."""

    def hook(layer: Layer, arguments: tuple[torch.Tensor, ...]) -> None:
        rows = arguments[0].float()
        if isinstance(layer, Conv):
            width = layer.shape[1]
            padded = functional.pad(rows.relu(), (0, 0, *[width // 2] * 4))
            patches = padded.unfold(1, width, 1).unfold(2, width, 1).permute(0, 1, 2, 4, 5, 3)
            rows = patches.flatten(3).flatten(0, 2)[::POINT_STRIDE]
        see(layer, rows)

    layers = [layer for layer in student.modules() if isinstance(layer, Layer)]
    hooks = [layer.register_forward_pre_hook(hook) for layer in layers]
    # The library would pass the layers by, and products in bfloat16 are too coarse to factorise.
    arithmetic = student.trunk, student.half_precision
    student.trunk, student.half_precision = None, False
    with torch.no_grad():
        for batch in batches:
            student(batch.spatial, batch.globals)
    student.trunk, student.half_precision = arithmetic
    for handle in hooks:
        handle.remove()


def whiteners(student: Student, batches: Sequence[Batch]) -> dict[torch.Tensor, torch.Tensor]:
    """For each layer's weights, a matrix `W` such that its rows of inputs times `W` are about
    equally strong in every direction."""
    products: dict[torch.Tensor, torch.Tensor] = {}

    def see(layer: Layer, rows: torch.Tensor) -> None:
        products[layer.weight] = products.get(layer.weight, 0) + rows.T @ rows

    def whitener(product: torch.Tensor) -> torch.Tensor:
        unit = torch.eye(len(product), device=product.device)
        damped = product / product.diagonal().mean().clamp(min=1e-12) + DAMPING * unit
        upper = torch.linalg.cholesky(damped, upper=True)
        return torch.linalg.solve_triangular(upper, unit, upper=True)

    watch(student, batches, see)
    return {weights: whitener(product) for weights, product in products.items()}


def revive(student: Student, batches: Sequence[Batch]) -> int:
    """Gives the dead channels of the blocks and of the value's hidden layer new inputs, and returns
    their number. Nothing reads them at first, so the student's answers stay as they were."""
    seen: defaultdict[Layer, list[torch.Tensor]] = defaultdict(list)
    watch(student, batches, lambda layer, rows: seen[layer].append(rows))
    pairs: list[tuple[Layer | Pooled, list[Layer]]]
    pairs = [
        (block.first, [block.second]) for block in student.modules() if isinstance(block, Block)
    ]
    count = 0
    for first, readers in [*pairs, (student.hidden, [student.to_outcome, student.to_scores])]:
        writer = first.conv if isinstance(first, Pooled) else first
        assert writer.bias is not None
        taps = 9 if isinstance(writer, Conv) else 1
        outputs = torch.cat(seen[readers[0]]).unflatten(1, (taps, -1))[:, taps // 2]
        dead = ((outputs > 0).float().mean(0) < LEAST_ACTIVE).nonzero().flatten()
        if len(dead) == 0:
            continue
        fresh = torch.randn_like(writer.weight[dead])
        deviation, mean = torch.std_mean(torch.cat(seen[writer]) @ fresh.T, dim=0)
        deviation = deviation.clamp(min=0.1)
        writer.weight.data[dead] = fresh / deviation[:, None]
        writer.bias.data[dead] = -mean / deviation
        if isinstance(first, Pooled):
            first.to_bias.weight.data[dead] = 0
        for reader in readers:
            reader.weight.data.unflatten(1, (taps, -1))[..., dead] = 0
        count += len(dead)
    return count
