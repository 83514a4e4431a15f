"""The student: a small residual network made only of layers that KataGo's format 8 can hold.

It has no batch normalisation, which is slow to train on a CPU. Each block starts with its last
convolution at zero instead, and the format's normalisation layers carry the biases. Inside it,
tensors are ordered by board, row, column and channel.
"""

from typing import NamedTuple

import torch
from torch import nn
from torch.nn import functional

from .go_convolve import LANES, Convolution
from .go_data import GLOBAL_FEATURES, SPATIAL_FEATURES
from .go_trunk import Trunk, Weights

POOLED_CHANNELS = 16
POLICY_CHANNELS = 16
VALUE_CHANNELS = 32
VALUE_HIDDEN = 64
SCORE_UNIT = 20.0
"""The points that an output of 1 stands for in format 8."""


class Outputs(NamedTuple):
    """Logits, but for `scores`: the score's mean and deviation, and the lead, in points."""

    policy: torch.Tensor
    outcome: torch.Tensor
    scores: torch.Tensor
    ownership: torch.Tensor


class Heads(NamedTuple):
    """What is left once the work on each point is done."""

    moves: torch.Tensor
    policy_pooled: torch.Tensor
    ownership: torch.Tensor
    value_means: torch.Tensor


class Conv(nn.Module):
    """A rectifier and a convolution. The weights are a matrix, which is what Muon optimises."""

    def __init__(self, inputs: int, outputs: int, width: int, *, bias: bool, gain: float) -> None:
        super().__init__()
        self.shape = (outputs, width, width, inputs)
        fan_in = width * width * inputs
        self.weight = nn.Parameter(torch.randn(outputs, fan_in) * gain / fan_in**0.5)
        self.bias = nn.Parameter(torch.zeros(outputs)) if bias else None
        self.winograd = False
        """Uses our own 3x3 convolution where it fits, in place of PyTorch's."""

    def taps(self) -> torch.Tensor:
        """The weights by output, tap and input."""
        return self.weight.view(self.shape).flatten(1, 2)

    def forward(self, x: torch.Tensor, residual: torch.Tensor | None = None) -> torch.Tensor:
        outputs, width, _, inputs = self.shape
        kernel = self.weight.view(self.shape)
        if width == 1:
            y = functional.linear(x.relu(), self.weight, self.bias)
        elif self.winograd and outputs % LANES == 0:
            if spare := -inputs % LANES:
                x, kernel = functional.pad(x, (0, spare)), functional.pad(kernel, (0, spare))
            return Convolution.apply(x, kernel, self.bias, residual)
        else:
            x, kernel = x.relu().permute(0, 3, 1, 2), kernel.permute(0, 3, 1, 2)
            y = functional.conv2d(x, kernel, self.bias, padding=width // 2).permute(0, 2, 3, 1)
        return y if residual is None else y + residual


def size_factor(x: torch.Tensor) -> float:
    return (int(x.shape[2]) - 14) / 10


class Pooled(nn.Module):
    """A convolution with a side branch, which is pooled over the board and added as a bias."""

    def __init__(self, inputs: int, outputs: int, width: int) -> None:
        super().__init__()
        self.channels = [outputs, POOLED_CHANNELS]
        self.conv = Conv(inputs, sum(self.channels), width, bias=True, gain=1.4)
        self.to_bias = nn.Linear(3 * POOLED_CHANNELS, outputs, bias=False)

    def forward(self, x: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        main, branch = self.conv(x).split(self.channels, dim=3)
        branch = branch.relu()
        mean = branch.mean((1, 2))
        if x.is_cuda:  # pooling is slow there, and a compiled `amax` gives NaN gradients
            maximum = branch.flatten(1, 2).max(1).values
        else:
            maximum = functional.adaptive_max_pool2d(branch.permute(0, 3, 1, 2), 1).flatten(1)
        pooled = torch.cat([mean, mean * size_factor(x), maximum], dim=1)
        return main + self.to_bias(pooled)[:, None, None], pooled


class Block(nn.Module):
    """An ordinary or a global-pooling residual block."""

    def __init__(self, channels: int, *, pooling: bool) -> None:
        super().__init__()
        middle = channels - POOLED_CHANNELS if pooling else channels
        self.first: Pooled | Conv = (
            Pooled(channels, middle, 3)
            if pooling
            else Conv(channels, middle, 3, bias=True, gain=1.4)
        )
        self.second = Conv(middle, channels, 3, bias=False, gain=0.0)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        middle = self.first(x)
        if isinstance(self.first, Pooled):
            middle, _ = middle
        return self.second(middle, residual=x)

    def as_layers(self) -> list[Weights]:
        if isinstance(self.first, Conv):
            return [Weights(self.first.taps(), self.first.bias), Weights(self.second.taps())]
        to_bias = functional.pad(self.first.to_bias.weight, (0, 0, 0, POOLED_CHANNELS))
        first = Weights(self.first.conv.taps(), self.first.conv.bias, to_bias)
        return [first, Weights(self.second.taps())]


class Student(nn.Module):
    """The trunk, in which every third block pools, and the policy and value heads."""

    def __init__(self, blocks: int, channels: int) -> None:
        super().__init__()
        self.channels = channels
        self.half_precision = False
        """Runs the trunk in bfloat16, which is faster only on CPUs that have it."""
        self.trunk: Trunk | None = None
        """If given, this does all the work on the points, in place of PyTorch."""
        self.stem = Conv(SPATIAL_FEATURES, channels, 3, bias=False, gain=2.0)
        self.from_globals = nn.Linear(GLOBAL_FEATURES, channels, bias=False)
        self.blocks = nn.Sequential(*(Block(channels, pooling=i % 3 == 1) for i in range(blocks)))
        self.policy = Pooled(channels, POLICY_CHANNELS, 1)
        self.to_moves = Conv(POLICY_CHANNELS, 1, 1, bias=False, gain=0.3)
        self.to_pass = nn.Linear(3 * POOLED_CHANNELS, 1, bias=False)
        self.value = Conv(channels, VALUE_CHANNELS, 1, bias=True, gain=1.4)
        self.to_ownership = Conv(VALUE_CHANNELS, 1, 1, bias=False, gain=0.3)
        self.hidden = nn.Linear(3 * VALUE_CHANNELS, VALUE_HIDDEN)
        self.to_outcome = nn.Linear(VALUE_HIDDEN, 3)
        self.to_scores = nn.Linear(VALUE_HIDDEN, 3)

    def use_winograd(self, wanted: bool) -> None:
        for layer in self.modules():
            if isinstance(layer, Conv):
                layer.winograd = wanted

    def forward(self, spatial: torch.Tensor, globals_: torch.Tensor) -> Outputs:
        """`spatial` is ordered by board, channel, row and column."""
        planes, bias = spatial.permute(0, 2, 3, 1), self.from_globals(globals_)
        moves, pooled, ownership, mean = (
            self.by_pytorch(planes, bias)
            if self.trunk is None
            else self.by_library(self.trunk, planes, bias)
        )
        policy, factor = torch.cat([moves, self.to_pass(pooled)], dim=1), size_factor(planes)
        hidden = self.hidden(torch.cat([mean, mean * factor, mean * (factor**2 - 0.1)], 1)).relu()
        score, deviation, lead = self.to_scores(hidden).unbind(1)
        scores = torch.stack([score, functional.softplus(deviation), lead], dim=1) * SCORE_UNIT
        return Outputs(policy, self.to_outcome(hidden), scores, ownership)

    def by_pytorch(self, planes: torch.Tensor, bias: torch.Tensor) -> Heads:
        with torch.autocast(planes.device.type, torch.bfloat16, enabled=self.half_precision):
            trunk = self.stem(planes)
            trunk = self.blocks(trunk + bias[:, None, None].to(trunk.dtype))
        trunk = trunk.float()
        (moves, pooled), values = self.policy(trunk), self.value(trunk)
        moves, ownership = self.to_moves(moves).flatten(1), self.to_ownership(values).flatten(1)
        return Heads(moves, pooled, ownership, values.relu().mean((1, 2)))

    def by_library(self, trunk: Trunk, planes: torch.Tensor, bias: torch.Tensor) -> Heads:
        """The heads' first convolutions become one layer: the value's, then the policy's."""
        value, policy = self.value, self.policy.conv
        assert value.bias is not None
        assert policy.bias is not None
        heads = Weights(
            torch.cat([value.taps(), policy.taps()]),
            torch.cat([value.bias, policy.bias]),
            functional.pad(self.policy.to_bias.weight, (0, 0, VALUE_CHANNELS, POOLED_CHANNELS)),
        )
        blocks = [layer for block in self.blocks for layer in block.as_layers()]
        readout = torch.cat([self.to_ownership.weight[0], self.to_moves.weight[0]])
        maps, summaries = trunk(
            planes,
            bias,
            [Weights(self.stem.taps()), *blocks, heads],
            functional.pad(readout, (0, POOLED_CHANNELS)),
        )
        mean, pooled = summaries.split([VALUE_CHANNELS, 3 * POOLED_CHANNELS], dim=1)
        return Heads(maps[..., 1], pooled, maps[..., 0], mean)
