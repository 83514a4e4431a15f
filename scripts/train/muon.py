"""PyTorch's Muon, with its Newton-Schulz iteration in floats, and for whitened inputs.

PyTorch's own insists on bfloat16. On a CPU without that type, this takes a tenth of its time.
"""

from collections.abc import Mapping

import torch


class Muon(torch.optim.Muon):
    whiteners: Mapping[torch.Tensor, torch.Tensor] = {}
    """Weights that have one step as if their inputs had been multiplied by it, and just as far."""

    def step(self, closure: None = None) -> None:
        for group in self.param_groups:
            rate, momentum = group["lr"], group["momentum"]
            for weights in group["params"]:
                gradient, state = weights.grad, self.state[weights]
                average = state.setdefault("momentum_buffer", torch.zeros_like(gradient))
                average.lerp_(gradient, 1 - momentum)
                update, coefficients = gradient.lerp(average, momentum), group["ns_coefficients"]
                if (whitener := self.whiteners.get(weights)) is None:
                    update = orthogonalised(update, coefficients)
                else:
                    white = orthogonalised(update @ whitener, coefficients)
                    update = white @ whitener.T
                    update *= white.norm() / update.norm().clamp(min=1e-12)
                weights.data.mul_(1 - rate * group["weight_decay"])
                weights.data.sub_(update, alpha=rate * max(1, len(update) / len(update.T)) ** 0.5)


def orthogonalised(matrix: torch.Tensor, coefficients: tuple[float, float, float]) -> torch.Tensor:
    a, b, c = coefficients
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix
