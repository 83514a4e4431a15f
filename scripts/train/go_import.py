"""Reads back a network that `go_export` wrote, so that training can go on from it."""

import gzip
import re
import zlib
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn.utils import parameters_to_vector, vector_to_parameters

from .go_data import DataError
from .go_export import write
from .go_model import POOLED_CHANNELS, Conv, Pooled, Student

FIRST_NUMBER = 2
"""Above every constant that the exporter writes among the weights."""


def read_student(path: Path) -> Student:
    """The layout stays the exporter's secret: a student whose weights are their own numbers is
    written, and that shows where in the file each weight lies."""
    foreign = DataError(f"{path} is not a network that this trainer wrote")
    try:
        data = gzip.decompress(path.read_bytes())
    except (gzip.BadGzipFile, EOFError, zlib.error) as error:
        raise foreign from error
    name = re.match(rb"boyi-b([1-9]\d?)c(1[7-9]|[2-9]\d|1\d\d)-\S+", data)
    if name is None:
        raise foreign

    student = Student(int(name[1]), int(name[2]))
    weights = torch.zeros_like(parameters_to_vector(student.parameters()))
    vector_to_parameters(torch.arange(len(weights)).float() + FIRST_NUMBER, student.parameters())
    numbered = write(student, name[0].decode(errors="replace"))
    if len(numbered.data) != len(data):
        raise foreign
    for offset, count in numbered.arrays:
        numbers, values = (
            torch.from_numpy(np.frombuffer(source, "<f4", count, offset).copy())
            for source in (numbered.data, data)
        )
        is_weight = numbers >= FIRST_NUMBER
        weights[numbers[is_weight].long() - FIRST_NUMBER] = values[is_weight]
    vector_to_parameters(weights, student.parameters())
    return student


def start_from(student: Student, path: Path) -> None:
    """Gives a new student the weights of an earlier one. Further blocks and channels start by
    doing nothing, so both give the same answers."""
    earlier = read_student(path)
    if earlier.channels > student.channels or len(earlier.blocks) > len(student.blocks):
        raise DataError(
            f"{path} has {len(earlier.blocks)} blocks of {earlier.channels} channels; "
            "the student needs at least as many channels, and at least as many blocks"
        )
    with_branch = [layer.conv for layer in earlier.modules() if isinstance(layer, Pooled)]
    for name, old in earlier.named_modules():
        new = student.get_submodule(name)
        if isinstance(old, Conv | nn.Linear) and isinstance(new, Conv | nn.Linear):
            copy_layer(old, new, POOLED_CHANNELS if old in with_branch else 0)


def copy_layer(old: Conv | nn.Linear, new: Conv | nn.Linear, branch: int) -> None:
    """The old outputs ignore the new inputs. The last `branch` outputs stay the last."""
    source, target = (
        layer.weight.data.view(layer.shape) if isinstance(layer, Conv) else layer.weight.data
        for layer in (old, new)
    )
    outputs = [*range(len(source) - branch), *range(len(target) - branch, len(target))]
    target[outputs] = nn.functional.pad(source, (0, target.shape[-1] - source.shape[-1]))
    if old.bias is not None and new.bias is not None:
        new.bias.data[outputs] = old.bias.data
