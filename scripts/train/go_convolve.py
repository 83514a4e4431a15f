"""The student's 3x3 convolutions on a CPU, by the Winograd library in `convolve/`."""

import ctypes
import functools
from collections.abc import Sequence
from concurrent.futures import ThreadPoolExecutor

import torch
from torch.autograd.function import FunctionCtx

from .cargo import build

LANES = 16
"""The library takes channels in multiples of this."""

_POWERS = [
    [point**power / (2 * point**2 * (point**2 - point**-2)) for power in range(3)]
    for point in (2 / 3, -2 / 3, 3 / 2, -3 / 2)
]
"""For the points of `gtp-go/src/net/transforms.rs`."""
_ALONG_ONE_AXIS = torch.tensor([[1, 0, 0], *_POWERS, [0, 0, 1]])
TAPS_TO_POSITIONS = torch.kron(_ALONG_ONE_AXIS, _ALONG_ONE_AXIS)


class Shape(ctypes.Structure):
    _fields_ = [(name, ctypes.c_size_t) for name in ("boards", "side", "inputs", "outputs")]


@functools.cache
def library() -> ctypes.CDLL:
    return ctypes.CDLL(build("boyi-convolve"))


@functools.cache
def threads() -> ThreadPoolExecutor:
    return ThreadPoolExecutor()


def shares(boards: int) -> list[slice]:
    """A batch's boards, divided among PyTorch's number of threads."""
    step = -(-boards // torch.get_num_threads())
    return [slice(first, first + step) for first in range(0, boards, step)]


def in_parallel(name: str, calls: Sequence[Sequence[object]]) -> None:
    """Calls a function of the library with each list of arguments, on a thread of its own."""
    function = getattr(library(), name)
    others = [threads().submit(function, *arguments) for arguments in calls[1:]]
    function(*calls[0])
    for other in others:
        other.result()


def run(name: str, outputs: int, calls: list[list[torch.Tensor | None]]) -> None:
    """Calls a function of the library with each list of tensors, of which the input is first."""

    def arguments(tensors: list[torch.Tensor | None]) -> list[object]:
        assert tensors[0] is not None
        boards, side, _, inputs = tensors[0].shape
        addresses = [0 if tensor is None else tensor.data_ptr() for tensor in tensors]
        assert not any(address % 64 for address in addresses)
        shape = Shape(boards, side, inputs // LANES, outputs // LANES)
        return [shape, *map(ctypes.c_void_p, addresses)]

    in_parallel(name, [arguments(tensors) for tensors in calls])


def transformed(kernel: torch.Tensor) -> torch.Tensor:
    """From output, row, column and input to the library's order."""
    taps = kernel.reshape(-1, LANES, 9, kernel.shape[3]).permute(2, 0, 3, 1)
    return TAPS_TO_POSITIONS @ taps.reshape(9, -1)


class Convolution(torch.autograd.Function):
    """`convolution(relu(x)) + bias + residual` on square boards, in floats, channels last."""

    @staticmethod
    def forward(
        context: FunctionCtx,
        x: torch.Tensor,
        kernel: torch.Tensor,
        bias: torch.Tensor | None,
        residual: torch.Tensor | None,
    ) -> torch.Tensor:
        x, outputs = x.contiguous(), len(kernel)
        context.save_for_backward(x, kernel)
        y, matrices = x.new_empty(*x.shape[:3], outputs), transformed(kernel)
        bias = x.new_zeros(outputs) if bias is None else bias.clone()
        residual = None if residual is None else residual.contiguous()
        calls = [
            [x[share], matrices, bias, None if residual is None else residual[share], y[share]]
            for share in shares(len(x))
        ]
        run("forward", outputs, calls)
        return y

    @staticmethod
    def backward(context: FunctionCtx, *gradients: torch.Tensor) -> tuple[torch.Tensor | None, ...]:
        (x, kernel), of_y = context.saved_tensors, gradients[0].contiguous()
        matrices = transformed(kernel.flip(1, 2).transpose(0, 3))
        of_x, parts = torch.empty_like(x), shares(len(x))
        of_matrices = x.new_zeros(len(parts), *matrices.shape)
        calls = [
            [of_y[share], matrices, x[share], of_x[share], own]
            for share, own in zip(parts, of_matrices, strict=True)
        ]
        run("backward", x.shape[3], calls)
        of_taps = (TAPS_TO_POSITIONS.T @ of_matrices.sum(0)).view(9, -1, len(kernel), LANES)
        of_kernel = of_taps.flip(0).permute(2, 0, 1, 3).reshape(kernel.shape)
        _, _, has_bias, has_residual = context.needs_input_grad
        of_bias = of_y.sum((0, 1, 2)) if has_bias else None
        return of_x, of_kernel, of_bias, of_y if has_residual else None
