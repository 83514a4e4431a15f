"""`go_fit.Fitter` for a GPU, which would spend most of a step waiting to be told what to do.

All the weights lie in one tensor, Muon treats all the matrices at once, and a step is recorded for
each board size as a CUDA graph. On a CPU the same steps run unrecorded.
"""

from collections.abc import Mapping

import torch
from torch.nn import functional
from torch.nn.utils import parameters_to_vector, vector_to_parameters

from .go_data import Batch
from .go_fit import ADAM_RATE, LONGEST_GRADIENT, LOSS_WEIGHTS, MUON_RATE, Fitter, losses
from .go_model import Student
from .go_symmetry import Ties
from .muon import orthogonalised_stack

TUNED_SIDE = 19
"""For a rarer size, compiling the blocks and timing the convolutions would not pay."""


class GraphFitter:
    """Steps as `Fitter(student, whitened=True, ties=ties)` does, once `whiten` has been called."""

    def __init__(self, student: Student, ties: Ties | None) -> None:
        self.student, self.parameters = student, list(student.parameters())
        self.weights = parameters_to_vector(self.parameters).detach()
        vector_to_parameters(self.weights, self.parameters)
        self.gradient, device = torch.zeros_like(self.weights), self.weights.device
        self.firsts = torch.arange(len(self.weights), device=device)
        """For each weight, the first of those that it is tied to."""
        places, sizes = {}, [p.numel() for p in self.parameters]
        pieces = self.firsts.split(sizes), self.gradient.split(sizes)
        for weights, firsts, gradient in zip(self.parameters, *pieces, strict=True):
            places[weights], weights.grad = (
                firsts.clone().view_as(weights),
                gradient.view_as(weights),
            )
            if ties and weights in ties.groups:
                firsts.copy_(firsts[ties.groups[weights][0]])
        self.counts = self.firsts.bincount()[self.firsts]

        plain = Fitter(student, whitened=True)
        self.muon, adam = (each.param_groups[0] for each in plain.optimisers.values())
        matrices = self.muon["params"]
        rows, columns = (max(matrix.shape[axis] for matrix in matrices) for axis in (0, 1))
        stack = [pad(places[matrix], rows, columns, -1) for matrix in matrices]
        self.stack = torch.stack(stack)
        """The places of Muon's weights, with each matrix padded to the same shape by -1."""
        self.slots = (self.stack.flatten() >= 0).nonzero().flatten()
        self.places = self.stack.flatten()[self.slots]
        self.average = torch.zeros_like(self.stack, dtype=torch.float32)
        self.inverses = self.average.new_zeros(len(matrices), columns, columns).double()
        gains = [max(1, len(matrix) / len(matrix.T)) ** 0.5 for matrix in matrices]
        self.gains = self.average.new_tensor(gains)[:, None, None]

        self.muon_rate, self.adam_rate = (self.weights.new_zeros(()) for _ in range(2))
        self.recorded = device.type == "cuda"
        options = {key: adam[key] for key in ("params", "betas", "weight_decay", "fused")}
        self.adam = torch.optim.AdamW(**options, lr=self.adam_rate, capturable=self.recorded)
        self.losses = self.weights.new_zeros(len(LOSS_WEIGHTS))
        self.graphs: dict[int, tuple[torch.cuda.CUDAGraph, Batch]] = {}
        if self.recorded:
            self.pool, self.stream = torch.cuda.graph_pool_handle(), torch.cuda.Stream()
            for block in student.blocks:
                block.compile(dynamic=False)

    def whiten(self, whiteners: Mapping[torch.Tensor, torch.Tensor]) -> None:
        for inverse, weights in zip(self.inverses, self.muon["params"], strict=True):
            whitener = pad(whiteners[weights].double(), len(inverse), len(inverse), 0)
            inverse.copy_(whitener @ whitener.T)

    def step(self, batch: Batch, pace: float) -> torch.Tensor:
        """Returns the losses, in the order of `LOSS_WEIGHTS`. Batches of one board size must be
        equally large."""
        self.muon_rate.fill_(MUON_RATE * pace)
        self.adam_rate.fill_(ADAM_RATE * pace)
        side = batch.spatial.shape[2]
        if not self.recorded:
            self.run(batch)
        elif side in self.graphs:
            graph, inputs = self.graphs[side]
            for name, tensor in vars(inputs).items():
                tensor.copy_(getattr(batch, name))
            graph.replay()
        else:
            torch.backends.cudnn.benchmark = side == TUNED_SIDE
            with torch.compiler.set_stance("default" if side == TUNED_SIDE else "force_eager"):
                self.graphs[side] = self.run_and_record(batch), batch
            torch.backends.cudnn.benchmark = False
        return self.losses.clone()

    def run_and_record(self, batch: Batch) -> torch.cuda.CUDAGraph:
        graph = torch.cuda.CUDAGraph()
        torch.cuda.synchronize()
        with torch.cuda.stream(self.stream):
            self.run(batch)
        with torch.cuda.graph(graph, self.pool, self.stream):
            self.run(batch)
        return graph

    def run(self, batch: Batch) -> None:
        parts = losses(self.student, batch)
        total = sum(LOSS_WEIGHTS[name] * loss for name, loss in parts.items())
        gradients = torch.autograd.grad(total, self.parameters)
        with torch.no_grad():
            self.losses.copy_(torch.stack([parts[name] for name in LOSS_WEIGHTS]))
            gradient = self.tied(torch.cat([each.flatten() for each in gradients]))
            self.gradient.copy_(gradient * (LONGEST_GRADIENT / gradient.norm()).clamp(max=1))
            self.step_matrices()
            self.adam.step()
            self.weights.copy_(self.tied(self.weights))

    def step_matrices(self) -> None:
        gradients, momentum = self.gradient[self.stack] * (self.stack >= 0), self.muon["momentum"]
        self.average.lerp_(gradients, 1 - momentum)
        updates = orthogonalised_stack(gradients.lerp(self.average, momentum), self.inverses)
        updates = (updates * self.gains).flatten()[self.slots]
        old = self.weights[self.places]
        new = old - self.muon_rate * (old * self.muon["weight_decay"] + updates)
        self.weights.index_copy_(0, self.places, new)

    def tied(self, values: torch.Tensor) -> torch.Tensor:
        """Each of `values` becomes the mean of those that are tied to it."""
        sums = torch.zeros_like(values).index_add_(0, self.firsts, values)
        return sums[self.firsts] / self.counts


def pad(matrix: torch.Tensor, rows: int, columns: int, value: int) -> torch.Tensor:
    return functional.pad(matrix, (0, columns - len(matrix.T), 0, rows - len(matrix)), value=value)
