"""PyTorch's Muon, with its Newton-Schulz iteration in floats.

PyTorch's own insists on bfloat16. On a CPU without that type, this takes a tenth of its time.
"""

import torch


class Muon(torch.optim.Muon):
    def step(self, closure: None = None) -> None:
        for group in self.param_groups:
            rate, momentum = group["lr"], group["momentum"]
            for weights in group["params"]:
                gradient, state = weights.grad, self.state[weights]
                average = state.setdefault("momentum_buffer", torch.zeros_like(gradient))
                average.lerp_(gradient, 1 - momentum)
                update = orthogonalised(gradient.lerp(average, momentum), group["ns_coefficients"])
                weights.data.mul_(1 - rate * group["weight_decay"])
                weights.data.sub_(update, alpha=rate * max(1, len(update) / len(update.T)) ** 0.5)


def orthogonalised(matrix: torch.Tensor, coefficients: tuple[float, float, float]) -> torch.Tensor:
    a, b, c = coefficients
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix
