"""Finds the fastest way to run the student's trunk on this machine."""

import math
import time

import torch

from .go_data import GLOBAL_FEATURES, SPATIAL_FEATURES
from .go_model import Student

KINDS = ("winograd", "f32", "bf16")
"""Our own convolution in floats, PyTorch's in floats, and PyTorch's in bfloat16."""


def use(student: Student, kind: str) -> None:
    student.use_winograd(kind == "winograd")
    student.half_precision = kind == "bf16"


def fastest(student: Student) -> str:
    """Times each kind on the CPU. Whether bfloat16 wins depends on which instructions it has."""
    spatial, globals_ = torch.ones(8, SPATIAL_FEATURES, 19, 19), torch.ones(8, GLOBAL_FEATURES)
    spatial = spatial.contiguous(memory_format=torch.channels_last)
    seconds = dict.fromkeys(KINDS, math.inf)
    for kind in KINDS * 3:
        use(student, kind)
        start = time.process_time()
        student(spatial, globals_).policy.sum().backward()
        seconds[kind] = min(seconds[kind], time.process_time() - start)
    print(
        ", ".join(f"{kind} {8 / spent:.0f}" for kind, spent in seconds.items()), "boards a second"
    )
    return min(KINDS, key=seconds.__getitem__)
