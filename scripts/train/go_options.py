"""The options that choose a student, which the trainers for the CPU and the GPU share."""

import argparse
from pathlib import Path

import torch

from . import go_arithmetic
from .cargo import REPOSITORY
from .go_import import read_student, start_from
from .go_model import Student
from .go_symmetry import Ties, is_symmetric


def positive(text: str) -> int:
    if int(text) < 1:
        raise ValueError
    return int(text)


def rate(text: str) -> float:
    if not 0 < float(text) <= 10:
        raise argparse.ArgumentTypeError("must be above 0 and at most 10")
    return float(text)


def add_student_options(parser: argparse.ArgumentParser) -> None:
    add, built_in = parser.add_argument, REPOSITORY / "gtp-go/data/network.bin.gz"
    add("--start", type=Path, default=built_in, help="the student to go on from")
    add("--from-scratch", action="store_true", help="start from random, symmetric weights")
    add("--blocks", type=positive, help="deepen the student to this many")
    add("--channels", type=positive, help="widen it to this many, best a multiple of 16")
    add("--untie", action="store_true", help="let a symmetric student lose its symmetry")
    add("--rate", type=rate, default=0.3, help="of the rates that suit random weights")


def new_student(options: argparse.Namespace) -> tuple[Student, Ties | None]:
    torch.manual_seed(0)
    earlier = read_student(options.start)
    student = Student(options.blocks or len(earlier.blocks), options.channels or earlier.channels)
    if not options.from_scratch:
        start_from(student, options.start)
    kind = options.arithmetic
    if kind is None:
        kind = "bf16" if options.device == "cuda" else go_arithmetic.fastest(student)
    go_arithmetic.use(student, kind)
    student.to(options.device)
    if options.untie or not (options.from_scratch or is_symmetric(earlier)):
        return student, None
    ties = Ties(student)
    ties.impose()
    return student, ties
