"""Runs any network that the engine reads in PyTorch, so that a GPU can label positions.

`boyi-train go-layers` gives the layers. `gtp-go/src/net/description.rs` says what each is, and
`plain.rs` beside it is the twin of this file. Tensors are ordered by board, row, column, channel.
"""

import json
import subprocess
from dataclasses import replace
from pathlib import Path
from typing import Any, TypeAlias

import torch
from torch import nn
from torch.nn import functional

from .cargo import build
from .go_data import LARGEST_SIDE, Batch
from .go_model import size_factor

Fields: TypeAlias = dict[str, Any]

ACTIVATIONS = {"Identity": nn.Identity, "Relu": nn.ReLU, "Mish": nn.Mish, "Silu": nn.SiLU}
SUPERKO, TERRITORY = 6, 9
"""The global features that tell whether a game can end without a result."""


def fixed(values: list[float] | torch.Tensor) -> nn.Parameter:
    return nn.Parameter(torch.as_tensor(values).contiguous(), requires_grad=False)


class Conv(nn.Module):
    def __init__(self, *parts: Fields) -> None:
        """Several convolutions of the same input become one."""
        super().__init__()
        self.width, inputs = parts[0]["width"], parts[0]["inputs"]
        shape = (self.width, self.width, inputs, -1)
        kernel = torch.cat([torch.tensor(part["weights"]).view(shape) for part in parts], dim=3)
        self.kernel = fixed(kernel.permute(3, 0, 1, 2))

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        if self.width == 1:
            return functional.linear(x, self.kernel.flatten(1))
        x, kernel = x.permute(0, 3, 1, 2), self.kernel.permute(0, 3, 1, 2)
        return functional.conv2d(x, kernel, padding=self.width // 2).permute(0, 2, 3, 1)


class Dense(nn.Module):
    def __init__(self, layer: Fields) -> None:
        super().__init__()
        self.bias, self.activation = fixed(layer["bias"]), ACTIVATIONS[layer["activation"]]()
        self.weight = fixed(torch.tensor(layer["weights"]).view(-1, len(self.bias)).T)

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        return self.activation(functional.linear(x, self.weight, self.bias))


class Norm(nn.Module):
    def __init__(self, layer: Fields) -> None:
        super().__init__()
        self.scale, self.bias = fixed(layer["scale"]), fixed(layer["bias"])
        self.activation, rms = ACTIVATIONS[layer["activation"]](), layer["rms"]
        self.over = rms and ((1, 2, 3) if rms["over_board"] else (3,))
        self.epsilon = fixed([rms["epsilon"] if rms else 0.0])

    def forward(self, x: torch.Tensor) -> torch.Tensor:
        wide = x.float()
        if self.over:
            wide = wide * (wide.square().mean(self.over, keepdim=True) + self.epsilon).rsqrt()
        return self.activation(wide * self.scale + self.bias).to(x.dtype)


class Pooling(nn.Module):
    def __init__(self, layer: Fields) -> None:
        super().__init__()
        self.branch = nn.Sequential(Conv(layer["conv"]), Norm(layer["norm"]))
        self.to_bias = Dense(layer["to_bias"])

    def forward(self, x: torch.Tensor) -> tuple[torch.Tensor, torch.Tensor]:
        """The bias for every point, and the pooled features that it comes from."""
        branch = self.branch(x)
        mean = branch.mean((1, 2))
        pooled = torch.cat([mean, mean * size_factor(x), branch.amax((1, 2))], dim=1)
        return self.to_bias(pooled)[:, None, None], pooled


class Convolutions(nn.Module):
    def __init__(self, block: Fields) -> None:
        super().__init__()
        middle = {} if block["middle"] == "Nothing" else block["middle"]
        self.norm, self.conv = Norm(block["norm_in"]), Conv(block["conv_in"])
        self.pooling = Pooling(middle["Pooling"]) if "Pooling" in middle else None
        inner = blocks(middle.get("Blocks", []))
        self.rest = nn.Sequential(*inner, Norm(block["norm_out"]), Conv(block["conv_out"]))

    def forward(self, trunk: torch.Tensor) -> torch.Tensor:
        x = self.norm(trunk)
        middle = self.conv(x)
        return trunk + self.rest(middle if self.pooling is None else middle + self.pooling(x)[0])


class Attention(nn.Module):
    def __init__(self, block: Fields) -> None:
        super().__init__()
        self.heads, self.key_heads = block["heads"], block["key_heads"]
        self.key_width = width = block["key_width"]
        self.norm, self.merge = Norm(block["norm"]), Conv(block["merge"])
        self.conv = Conv(block["queries"], block["keys"], block["values"])
        self.rotary = bool(block["frequencies"])
        if not self.rotary:
            return
        # The channels of a pair move to the two halves of their head, which is faster to turn.
        turning = self.conv.kernel.data[: (self.heads + self.key_heads) * width]
        turning.copy_(
            turning.unflatten(0, (-1, width // 2, 2)).transpose(1, 2).flatten(0, 2).clone()
        )
        keys = torch.tensor(block["frequencies"]).view(self.key_heads, 1, width // 2, 2)
        queries = keys.repeat_interleave(self.heads // self.key_heads, dim=0)
        across, down = torch.cat([queries, keys]).unbind(3)
        # A board that filled the table would be compiled apart from the others.
        lines = torch.arange(LARGEST_SIDE + 1).view(-1, 1, 1, 1)
        angles = across * lines + down * lines[:, None]
        self.cos = fixed(angles.cos())
        self.sin = fixed(torch.cat([-angles.sin(), angles.sin()], dim=3))

    def forward(self, trunk: torch.Tensor) -> torch.Tensor:
        side, heads = trunk.shape[1], self.heads + self.key_heads
        both, values = self.conv(self.norm(trunk)).tensor_split([heads * self.key_width], dim=3)
        if self.rotary:
            pairs = both.unflatten(3, (heads, 2, -1))
            turned = pairs * self.cos[:side, :side] + pairs.flip(4) * self.sin[:side, :side]
            both = turned.flatten(3)
        queries, keys = both.unflatten(3, (heads, -1)).tensor_split([self.heads], dim=3)
        parts = (queries, keys, values.unflatten(3, (self.key_heads, -1)))
        queries, keys, values = (part.flatten(1, 2).transpose(1, 2) for part in parts)
        mixed = functional.scaled_dot_product_attention(
            queries, keys, values, enable_gqa=self.heads != self.key_heads
        )
        return trunk + self.merge(mixed.transpose(1, 2).flatten(2).unflatten(1, (side, side)))


class FeedForward(nn.Module):
    def __init__(self, block: Fields) -> None:
        super().__init__()
        self.norm, self.merge = Norm(block["norm"]), Conv(block["merge"])
        self.conv = Conv(block["hidden"], block["gate"])

    def forward(self, trunk: torch.Tensor) -> torch.Tensor:
        hidden, gate = self.conv(self.norm(trunk)).chunk(2, dim=3)
        return trunk + self.merge(functional.silu(hidden) * gate)


def blocks(layers: list[Fields]) -> list[nn.Module]:
    kinds = {kind.__name__: kind for kind in (Convolutions, Attention, FeedForward)}
    return [kinds[kind](block) for layer in layers for kind, block in layer.items()]


class Teacher(nn.Module):
    def __init__(self, path: Path) -> None:
        super().__init__()
        command: list[str | Path] = [build("boyi-train"), "go-layers", path]
        network = json.loads(subprocess.run(command, check=True, stdout=subprocess.PIPE).stdout)
        policy, value, readout = network["policy"], network["value"], network["readout"]
        self.assumes_suicide: bool = network["assumes_suicide"]
        self.stem, self.from_globals = Conv(network["stem"]), Dense(network["global"])
        self.blocks, self.tip = nn.Sequential(*blocks(network["blocks"])), Norm(network["tip"])
        self.policy, self.pooling = Conv(policy["conv"]), Pooling(policy["pooling"])
        self.to_moves = nn.Sequential(Norm(policy["norm"]), Conv(policy["to_moves"]))
        self.to_pass = nn.Sequential(*map(Dense, readout["to_pass"]))
        self.value = nn.Sequential(Conv(value["conv"]), Norm(value["norm"]))
        self.to_ownership, self.hidden = Conv(value["to_ownership"]), Dense(readout["hidden"])
        self.to_outcome, self.to_scores = Dense(readout["to_outcome"]), Dense(readout["to_scores"])
        self.units: dict[str, float] = readout["units"]

    def speed_up(self) -> None:
        """For a GPU: the blocks are compiled, and run in 16-bit floats as they do in KataGo."""
        for block in [*self.blocks.half(), self.tip]:
            block.compile(dynamic=True)

    def forward(self, batch: Batch) -> Batch:
        """The same positions with this network's labels."""
        trunk = self.stem(batch.spatial.permute(0, 2, 3, 1))
        trunk = trunk + self.from_globals(batch.globals)[:, None, None]
        trunk = self.blocks(trunk.to(next(self.blocks.parameters()).dtype).contiguous())
        trunk = self.tip(trunk.float())

        bias, pooled = self.pooling(trunk)
        moves = self.to_moves(self.policy(trunk) + bias)[..., 0].flatten(1)
        logits, illegal = torch.cat([moves, self.to_pass(pooled)[:, :1]], 1), batch.policy < 0
        values, factor = self.value(trunk), size_factor(trunk)
        mean = values.mean((1, 2))
        hidden = self.hidden(torch.cat([mean, mean * factor, mean * (factor**2 - 0.1)], 1))
        outcome = self.to_outcome(hidden)
        must_end = (batch.globals[:, SUPERKO] != 0) & (batch.globals[:, TERRITORY] == 0)
        outcome[:, 2].masked_fill_(must_end, -torch.inf)
        outcome = outcome.softmax(1)
        score, deviation, lead = self.to_scores(hidden)[:, :3].unbind(1)
        scores = [
            score * self.units["score_mean"],
            functional.softplus(deviation) * self.units["score_deviation"],
            lead * self.units["lead"] * (1 - outcome[:, 2]),
        ]
        return replace(
            batch,
            policy=logits.masked_fill(illegal, -torch.inf).softmax(1).masked_fill(illegal, -1),
            outcome=outcome,
            scores=torch.stack(scores, dim=1),
            ownership=self.to_ownership(values)[..., 0].flatten(1).tanh(),
        )
