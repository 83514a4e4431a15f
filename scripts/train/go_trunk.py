"""All of the student's work on each point of a board, by `convolve/src/trunk` on Intel's AMX."""

import ctypes
from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import torch
from torch.autograd.function import FunctionCtx
from torch.nn import functional

from .go_convolve import LANES, in_parallel, library, shares

CHUNK = 2 * LANES
"""The library takes channels in multiples of this."""


class Weights(NamedTuple):
    """A layer: a convolution, a bias and a rectifier."""

    kernel: torch.Tensor
    """By output, tap and input."""
    bias: torch.Tensor | None = None
    """A layer without one is residual: it adds to the running sum, and rectifies that."""
    to_bias: torch.Tensor | None = None
    """From the pooled features of the last sixteen channels to a further bias."""


class Pointer(ctypes.Structure):
    _fields_ = [("start", ctypes.c_void_p), ("bytes", ctypes.c_size_t)]


class Layer(ctypes.Structure):
    _fields_ = [
        *((name, ctypes.c_size_t) for name in ("taps", "output_chunks")),
        *((name, ctypes.c_bool) for name in ("residual", "pools")),
        *((name, Pointer) for name in Weights._fields),
    ]


class Tensors(ctypes.Structure):
    _fields_ = [(name, Pointer) for name in ("layers", "readout", "shifts", "maps", "summaries")]


class Batch(ctypes.Structure):
    _fields_ = [
        ("side", ctypes.c_size_t),
        ("amx", ctypes.c_bool),
        ("features", Pointer),
        ("saved", Pointer),
    ]


def has_amx() -> bool:
    library().has_amx.restype = ctypes.c_bool
    return bool(library().has_amx())


def pointer(tensor: torch.Tensor | None) -> Pointer:
    tensor = NOTHING if tensor is None else tensor
    assert tensor.is_contiguous()
    return Pointer(tensor.data_ptr(), tensor.nbytes)


NOTHING = torch.zeros(1)
"""Shorter than a lane, so the library takes it for an empty tensor."""


@dataclass
class Values:
    """What the library's `Tensors` points to."""

    layers: list[Weights]
    readout: torch.Tensor
    shifts: torch.Tensor
    maps: torch.Tensor
    summaries: torch.Tensor

    def for_library(self, kinds: Sequence[Weights], share: slice) -> Tensors:
        layers = (Layer * len(kinds))()
        for index, ((kernel, bias, to_bias), own) in enumerate(
            zip(kinds, self.layers, strict=True)
        ):
            kind = (kernel.shape[1], len(kernel) // CHUNK, bias is None, to_bias is not None)
            layers[index] = Layer(*kind, *map(pointer, own))
        rest = (self.readout, self.shifts[share], self.maps[share], self.summaries[share])
        start = ctypes.cast(layers, ctypes.c_void_p)  # which keeps them alive
        return Tensors(Pointer(start, ctypes.sizeof(layers)), *map(pointer, rest))


def packed(kernel: torch.Tensor) -> torch.Tensor:
    """A kernel as the library's products take it."""
    parts = kernel.bfloat16().view(
        -1, 2, LANES, kernel.shape[1], kernel.shape[2] // CHUNK, 2, LANES
    )
    pairs = torch.stack(parts.unbind(5), dim=6).view(torch.int32).squeeze(6)
    return pairs.permute(0, 3, 4, 1, 5, 2).contiguous()


def unpacked(gradient: torch.Tensor) -> torch.Tensor:
    """A kernel's gradient from the library's order, in a tensor of the kernel's shape."""
    outputs, taps, inputs = gradient.shape
    parts = gradient.view(outputs // CHUNK, inputs // CHUNK, taps, 2, 2, LANES, LANES)
    return parts.permute(0, 3, 5, 2, 1, 4, 6).reshape(gradient.shape)


def as_layers(tensors: Sequence[Any]) -> list[Weights]:
    return [Weights(*tensors[first : first + 3]) for first in range(0, len(tensors), 3)]


class Trunk:
    """Runs layers on a batch. It keeps the memory in which a forward pass saves its work, so the
    backward pass must come before the next forward one."""

    def __init__(self, *, amx: bool) -> None:
        self.amx = amx
        self.saved: dict[int, torch.Tensor] = {}

    def __call__(
        self,
        planes: torch.Tensor,
        shifts: torch.Tensor,
        layers: Sequence[Weights],
        readout: torch.Tensor,
    ) -> tuple[torch.Tensor, torch.Tensor]:
        """`planes` is ordered by board, row, column and channel, and `shifts` is what each board's
        running sum starts from. `readout` weighs each of the last layer's two chunks into a map.
        Returns both maps, and the first chunk's means followed by the last pooled features."""
        features = planes.new_zeros(*planes.shape[:3], LANES, 2, dtype=torch.bfloat16)
        for half, channels in enumerate(planes.split(LANES, dim=3)):
            features[..., : channels.shape[3], half] = channels
        flat = []
        for kernel, bias, to_bias in layers:
            whole = functional.pad(kernel, (0, -kernel.shape[2] % CHUNK))
            flat += [whole, bias, None if to_bias is None else to_bias.T.contiguous()]
        maps, summaries = Passes.apply(self, features, shifts, readout, *flat)
        return maps, summaries

    def batch(self, index: int, features: torch.Tensor, values: Tensors) -> Batch:
        """Thread `index`'s share of a batch."""
        boards, side = map(ctypes.c_size_t, features.shape[:2])
        library().trunk_saved_bytes.restype = ctypes.c_size_t
        size = library().trunk_saved_bytes(side, boards, ctypes.byref(values))
        if len(self.saved.get(index, ())) < size:
            self.saved[index] = torch.zeros(size, dtype=torch.uint8)
        return Batch(side, self.amx, pointer(features), pointer(self.saved[index]))


class Passes(torch.autograd.Function):
    @staticmethod
    def forward(
        context: FunctionCtx,
        trunk: Trunk,
        features: torch.Tensor,
        shifts: torch.Tensor,
        readout: torch.Tensor,
        *weights: torch.Tensor | None,
    ) -> tuple[torch.Tensor, torch.Tensor]:
        context.trunk = trunk
        context.save_for_backward(features, shifts, readout, *weights)
        layers, (boards, side) = as_layers(weights), features.shape[:2]
        values = Values(
            [
                Weights(packed(kernel), torch.zeros(len(kernel)) if bias is None else bias, to_bias)
                for kernel, bias, to_bias in layers
            ],
            readout,
            shifts,
            maps=torch.empty(boards, side * side, 2),
            summaries=torch.empty(boards, 5 * LANES),
        )
        calls = []
        for index, share in enumerate(shares(boards)):
            own = values.for_library(layers, share)
            calls.append([*map(ctypes.byref, (trunk.batch(index, features[share], own), own))])
        in_parallel("trunk_forward", calls)
        return values.maps, values.summaries

    @staticmethod
    def backward(context: FunctionCtx, *gradients: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        features, shifts, readout, *weights = context.saved_tensors
        layers, parts = as_layers(weights), shares(len(features))
        of_maps, of_summaries = (gradient.clone().contiguous() for gradient in gradients)
        reversed_ = [w._replace(kernel=packed(w.kernel.flip(1).transpose(0, 2))) for w in layers]
        values = Values(reversed_, readout, shifts, of_maps, of_summaries)
        of_shifts, calls, sums = torch.zeros_like(shifts), [], []
        for index, share in enumerate(parts):
            zeros = [None if w is None else torch.zeros(w.shape) for w in (readout, *weights)]
            own = replace(values, layers=as_layers(zeros[1:]), readout=zeros[0], shifts=of_shifts)
            arguments = [tensors.for_library(layers, share) for tensors in (values, own)]
            batch = context.trunk.batch(index, features[share], arguments[0])
            calls.append([*map(ctypes.byref, (batch, *arguments))])
            sums.append(zeros)
        in_parallel("trunk_backward", calls)
        totals = [
            first if first is None else sum(rest, first) for first, *rest in zip(*sums, strict=True)
        ]
        totals[1::3] = map(unpacked, totals[1::3])
        return None, None, of_shifts, *totals
