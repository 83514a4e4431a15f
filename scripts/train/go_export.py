"""Writes a student as a KataGo network file of format 8, which `gtp-go` and KataGo both read."""

import gzip

import torch
from torch import nn
from torch.nn import functional

from .go_data import GLOBAL_FEATURES, SPATIAL_FEATURES
from .go_model import POOLED_CHANNELS, Block, Conv, Pooled, Student

FORMAT = 8
EPSILON = 1e-5
ALL = slice(None)


class Writer:
    """Collects the words and weights of a file, layer by layer."""

    def __init__(self) -> None:
        self.data = bytearray()
        self.arrays: list[tuple[int, int]] = []
        """Where each array of weights starts, and how many it holds."""

    def words(self, *words: object) -> None:
        self.data += "".join(f"{word}\n" for word in words).encode()

    def floats(self, values: torch.Tensor) -> None:
        self.data += b"@BIN@"
        self.arrays.append((len(self.data), values.numel()))
        self.data += values.detach().cpu().contiguous().numpy().astype("<f4").tobytes() + b"\n"

    def conv(self, name: str, conv: Conv, outputs: slice = ALL) -> None:
        kernel = conv.weight.view(conv.shape)[outputs].permute(1, 2, 3, 0)
        self.words(name, *kernel.shape, 1, 1)
        self.floats(kernel)

    def relu(self, name: str, bias: torch.Tensor) -> None:
        """A normalisation that only adds `bias`, and its activation."""
        self.words(f"{name}.norm", len(bias), EPSILON, 0, 1)
        for values in (torch.zeros_like(bias), torch.full_like(bias, 1 - EPSILON), bias):
            self.floats(values)
        self.words(f"{name}.relu")

    def linear(self, name: str, layer: nn.Linear, spare_outputs: int = 0) -> None:
        weights = functional.pad(layer.weight.T, (0, spare_outputs))
        self.words(name, *weights.shape)
        self.floats(weights)
        if layer.bias is not None:
            self.words(f"{name}.bias", weights.shape[1])
            self.floats(functional.pad(layer.bias, (0, spare_outputs)))

    def conv_and_relu(self, name: str, layer: Conv | Pooled) -> None:
        conv, own = (
            (layer, ALL) if isinstance(layer, Conv) else (layer.conv, slice(-POOLED_CHANNELS))
        )
        assert conv.bias is not None
        self.conv(name, conv, own)
        if isinstance(layer, Pooled):
            self.conv(f"{name}.pool", conv, slice(-POOLED_CHANNELS, None))
            self.relu(f"{name}.pool", conv.bias[-POOLED_CHANNELS:])
            self.linear(f"{name}.pool.to_bias", layer.to_bias)
        self.relu(name, conv.bias[own])


def export(student: Student, name: str) -> bytes:
    """The bytes of a `.bin.gz` file. The same weights always give the same bytes."""
    return gzip.compress(write(student, name).data, mtime=0)


def write(student: Student, name: str) -> Writer:
    out, channels = Writer(), student.channels
    no_bias = torch.zeros(channels)
    out.words(name, FORMAT, SPATIAL_FEATURES, GLOBAL_FEATURES)
    out.words("trunk", len(student.blocks), channels, channels)
    out.words(channels - POOLED_CHANNELS, POOLED_CHANNELS, POOLED_CHANNELS)
    out.conv("stem", student.stem)
    out.linear("from_globals", student.from_globals)
    for index, block in enumerate(student.blocks):
        assert isinstance(block, Block)
        kind = "gpool_block" if isinstance(block.first, Pooled) else "ordinary_block"
        out.words(kind, f"block{index}")
        out.relu(f"block{index}", no_bias)
        out.conv_and_relu(f"block{index}.first", block.first)
        out.conv(f"block{index}.second", block.second)
    out.relu("tip", no_bias)

    out.words("policy_head")
    out.conv_and_relu("policy", student.policy)
    out.conv("to_moves", student.to_moves)
    out.linear("to_pass", student.to_pass)

    out.words("value_head")
    out.conv_and_relu("value", student.value)
    out.linear("hidden", student.hidden)
    out.words("hidden.relu")
    out.linear("to_outcome", student.to_outcome)
    out.linear("to_scores", student.to_scores, spare_outputs=1)
    out.conv("to_ownership", student.to_ownership)
    return out
