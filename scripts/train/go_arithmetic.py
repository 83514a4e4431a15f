"""Finds the fastest way to run the student's trunk on this machine."""

import math
import time

import torch

from .go_data import GLOBAL_FEATURES, SPATIAL_FEATURES, DataError
from .go_model import Student
from .go_trunk import CHUNK, Trunk, has_amx

KINDS = ("winograd", "f32", "bf16", "amx")
"""Our own convolution in floats, PyTorch's in floats and in bfloat16, and our own trunk on AMX."""
BOARDS = 44
"""A usual batch. With far fewer, the cost of starting threads would decide which is fastest."""


def suits_amx(student: Student) -> bool:
    return student.channels % CHUNK == 0 and has_amx()


def use(student: Student, kind: str) -> None:
    if kind == "amx" and not suits_amx(student):
        raise DataError(f"amx needs Linux, a CPU with AMX, and channels in multiples of {CHUNK}")
    student.use_winograd(kind == "winograd")
    student.half_precision = kind == "bf16"
    student.trunk = Trunk(amx=True) if kind == "amx" else None


def fastest(student: Student) -> str:
    """Times each kind on the CPU. Whether bfloat16 wins depends on which instructions it has."""
    if suits_amx(student):
        return "amx"
    spatial = torch.ones(BOARDS, SPATIAL_FEATURES, 19, 19)
    globals_ = torch.ones(BOARDS, GLOBAL_FEATURES)
    spatial = spatial.contiguous(memory_format=torch.channels_last)
    seconds = {kind: math.inf for kind in KINDS if kind != "amx"}
    for kind in list(seconds) * 3:
        use(student, kind)
        start = time.process_time()
        student(spatial, globals_).policy.sum().backward()
        seconds[kind] = min(seconds[kind], time.process_time() - start)
    rates = (f"{kind} {BOARDS / spent:.0f}" for kind, spent in seconds.items())
    print(", ".join(rates), "boards a second")
    return min(seconds, key=seconds.__getitem__)
