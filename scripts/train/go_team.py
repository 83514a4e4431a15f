"""Divides each batch among processes, which share the student's weights.

Threads must meet after every layer, and on a virtual machine waking one can take as long as the
layer. Processes meet once in a step.
"""

import signal
from collections.abc import Callable
from contextlib import suppress
from multiprocessing.connection import Connection
from typing import TypeAlias

import torch
from torch import multiprocessing

from .go_data import Batch, DataError
from .go_model import Student

Losses: TypeAlias = dict[str, torch.Tensor]
Learn: TypeAlias = Callable[[Student, Batch], Losses]
"""Stores a batch's gradients in the student, and returns its losses."""


class Team:
    """This process and its helpers. If there are any, the student must be on the CPU."""

    def __init__(self, student: Student, learn: Learn, processes: int) -> None:
        self.student, self.learn = student.share_memory(), learn
        self.helpers: list[tuple[Connection, list[torch.Tensor]]] = []
        """The way to each helper, and where it leaves its gradients."""
        context = multiprocessing.get_context("spawn")
        for _ in range(processes - 1):
            ours, theirs = context.Pipe()
            gradients = [torch.zeros_like(weights) for weights in student.parameters()]
            arguments = (student, learn, torch.get_num_threads(), theirs, gradients)
            context.Process(target=help_, args=arguments, daemon=True).start()
            theirs.close()
            self.helpers.append((ours, gradients))

    def __call__(self, student: Student, batch: Batch) -> Losses:
        """Does what `learn` would."""
        assert student is self.student
        try:
            return self.share(batch)
        except (EOFError, ConnectionError) as error:
            raise DataError("a helping process has died; the same command goes on") from error

    def share(self, batch: Batch) -> Losses:
        count = min(len(self.helpers) + 1, len(batch.globals))
        columns = (tensor.tensor_split(count) for tensor in vars(batch).values())
        own, *others = (Batch(*part) for part in zip(*columns, strict=True))
        busy = list(zip(self.helpers, others, strict=False))
        for (pipe, _), part in busy:
            pipe.send([tensor.numpy() for tensor in vars(part).values()])
        losses = {name: loss.detach() for name, loss in self.learn(self.student, own).items()}
        boards = len(own.globals)
        for (pipe, gradients), part in busy:
            boards += len(part.globals)
            share = len(part.globals) / boards
            for name, loss in pipe.recv().items():
                losses[name] += share * (loss - losses[name])
            for weights, gradient in zip(self.student.parameters(), gradients, strict=True):
                assert weights.grad is not None
                weights.grad.lerp_(gradient, share)
        return losses

    def close(self) -> None:
        for pipe, _ in self.helpers:
            pipe.close()


def help_(
    student: Student, learn: Learn, threads: int, pipe: Connection, gradients: list[torch.Tensor]
) -> None:
    """Serves until the pipe closes."""
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    torch.set_num_threads(threads)
    torch.set_flush_denormal(True)
    with suppress(EOFError, ConnectionError):
        while True:
            losses = learn(student, Batch(*map(torch.tensor, pipe.recv())))
            for weights, gradient in zip(student.parameters(), gradients, strict=True):
                assert weights.grad is not None
                gradient.copy_(weights.grad)
            pipe.send({name: loss.item() for name, loss in losses.items()})
