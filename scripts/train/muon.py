"""PyTorch's Muon, with its Newton-Schulz iteration in floats, and for whitened inputs.

PyTorch's own insists on bfloat16. On a CPU without that type, this takes a tenth of its time.
"""

from collections.abc import Mapping

import torch

LEAST_SHARE = 1e-5
"""A direction with less than this share of a whitened gradient's square gets a smaller step."""
ROOT_ITERATIONS = 18
"""Each multiplies a small share by 2.25, so these bring the least one to 1."""


class Muon(torch.optim.Muon):
    inverses: Mapping[torch.Tensor, torch.Tensor] = {}
    """For the weights that are whitened, the inverse of their inputs' products with each other."""

    def whiten(self, whiteners: Mapping[torch.Tensor, torch.Tensor]) -> None:
        """These weights will step as if their inputs had been multiplied so, and just as far."""
        self.inverses = {weights: matrix @ matrix.T for weights, matrix in whiteners.items()}

    def step(self, closure: None = None) -> None:
        for group in self.param_groups:
            rate, momentum = group["lr"], group["momentum"]
            for weights in group["params"]:
                gradient, state = weights.grad, self.state[weights]
                average = state.setdefault("momentum_buffer", torch.zeros_like(gradient))
                average.lerp_(gradient, 1 - momentum)
                update = gradient.lerp(average, momentum)
                if (inverse := self.inverses.get(weights)) is None:
                    update = orthogonalised(update, group["ns_coefficients"])
                else:
                    update = orthogonalised_when_white(update, inverse)
                weights.data.mul_(1 - rate * group["weight_decay"])
                weights.data.sub_(update, alpha=rate * max(1, len(update) / len(update.T)) ** 0.5)


def orthogonalised(matrix: torch.Tensor, coefficients: tuple[float, float, float]) -> torch.Tensor:
    a, b, c = coefficients
    matrix = matrix / matrix.norm().clamp(min=1e-7)
    for _ in range(5):
        gram = matrix @ matrix.T
        matrix = torch.addmm(matrix, torch.addmm(gram, gram, gram, beta=b, alpha=c), matrix, beta=a)
    return matrix


def orthogonalised_when_white(matrix: torch.Tensor, inverse: torch.Tensor) -> torch.Tensor:
    """`orthogonalised(matrix @ W) @ W.T` for `inverse = W @ W.T`, at the size of its first factor.
    This way needs only one large product."""
    shaped = matrix @ inverse
    gram = shaped @ matrix.T
    shares, directions = torch.linalg.eigh(gram / gram.trace().clamp(min=1e-30))
    shares = shares.clamp(min=0)
    update = (directions * (shares + LEAST_SHARE).rsqrt()) @ directions.T @ shaped
    size = (shares / (shares + LEAST_SHARE)).sum().sqrt()
    return torch.as_tensor(update * (size / update.norm().clamp(min=1e-30)))


def orthogonalised_stack(matrices: torch.Tensor, inverses: torch.Tensor) -> torch.Tensor:
    """`orthogonalised_when_white` for many matrices at once, and by products alone, which a GPU can
    record. The coupled Newton-Schulz iteration finds the inverse square root. It diverges if
    rounding makes a share negative, so `inverses` must be in doubles."""
    shaped = matrices.double() @ inverses
    gram = shaped @ matrices.double().mT
    gram = gram / traces(gram).clamp(min=1e-30)
    unit = torch.eye(gram.shape[1], dtype=gram.dtype, device=gram.device).expand_as(gram)
    root, inverse_root = gram + LEAST_SHARE * unit, unit
    for _ in range(ROOT_ITERATIONS):
        factor = torch.baddbmm(unit, inverse_root, root, beta=1.5, alpha=-0.5)
        root, inverse_root = root @ factor, factor @ inverse_root
    updates = inverse_root @ shaped
    sizes = traces(inverse_root @ gram @ inverse_root).clamp(min=0).sqrt()
    return (updates * (sizes / updates.norm(dim=(1, 2), keepdim=True).clamp(min=1e-30))).float()


def traces(matrices: torch.Tensor) -> torch.Tensor:
    return matrices.diagonal(dim1=1, dim2=2).sum(1)[:, None, None]
