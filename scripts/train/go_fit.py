"""Fits the student to the teacher's labels, in steps that survive a kill."""

import io
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path
from typing import Any

import numpy as np
import torch
from torch.nn import functional

from .go_data import Batch, DataError, Positions
from .go_export import export
from .go_import import start_from
from .go_model import Student
from .go_symmetry import Ties
from .go_team import Learn, Losses
from .muon import Muon

CHECKPOINT_VERSION = 1
SECONDS_BETWEEN_CHECKPOINTS = 60
POINTS_PER_BATCH = 16_000
MUON_RATE = 0.012
ADAM_RATE = 0.003
WARM_UP_STEPS = 100
LONGEST_GRADIENT = 4.0
LOSS_WEIGHTS = {"policy": 1.0, "soft": 3.0, "outcome": 1.5, "scores": 0.25, "ownership": 8.0}
SOFT_TEMPERATURE = 3.0
"""Flattened by this, the policy also teaches how the unlikely moves rank, all over the board."""
LOPSIDED_TOLERANCE = 0.15
"""Each point of a score widens the scale of its error by this: few care if it is 80 or 90."""


@dataclass(frozen=True)
class Plan:
    """What a checkpoint must agree with to be resumed."""

    blocks: int
    channels: int
    steps: int


def losses(student: Student, batch: Batch) -> Losses:
    """Each is zero for a student that answers as the teacher does."""
    outputs = student(batch.spatial, batch.globals)

    def divergence(logits: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
        return functional.kl_div(logits.log_softmax(1), target, reduction="batchmean")

    owned = (batch.ownership + 1) / 2
    entropy = (torch.special.entr(owned) + torch.special.entr(1 - owned)).mean()
    scale = batch.spatial.shape[2] / 3  # a few points on 9x9 matter as much as several on 19x19
    scales = scale + LOPSIDED_TOLERANCE * batch.scores.abs()
    legal_logits = outputs.policy.masked_fill(batch.policy < 0, -1e4)
    policy = batch.policy.clamp(min=0)
    soft_policy = functional.normalize(policy ** (1 / SOFT_TEMPERATURE), p=1)
    return {
        "policy": divergence(legal_logits, policy),
        "soft": divergence(legal_logits / SOFT_TEMPERATURE, soft_policy),
        "outcome": divergence(outputs.outcome, batch.outcome),
        "scores": functional.huber_loss(outputs.scores / scales, batch.scores / scales, delta=0.5),
        "ownership": functional.binary_cross_entropy_with_logits(2 * outputs.ownership, owned)
        - entropy,
    }


def learn(student: Student, batch: Batch) -> Losses:
    """Stores the gradients of a batch's weighted losses in the student, and returns the losses."""
    parts = losses(student, batch)
    student.zero_grad()
    torch.stack([LOSS_WEIGHTS[name] * loss for name, loss in parts.items()]).sum().backward()
    return parts


class Averages:
    """Running means of the losses."""

    def __init__(self) -> None:
        self.values: defaultdict[str, list[float]] = defaultdict(list)

    def add(self, parts: Losses) -> None:
        for name, loss in parts.items():
            self.values[name].append(loss.item())

    def __str__(self) -> str:
        return ", ".join(f"{name} {np.mean(values):.4f}" for name, values in self.values.items())


def measure(student: Student, batches: Iterable[Batch]) -> Averages:
    averages = Averages()
    with torch.no_grad():
        for batch in batches:
            averages.add(losses(student, batch))
    return averages


def write_whole(path: Path, data: bytes) -> None:
    """Writes under another name and renames, so that a kill leaves the old file or the new."""
    partial = path.with_name(f"{path.name}.partial")
    partial.write_bytes(data)
    partial.replace(path)


def write_network(path: Path, student: Student, seed: int, step: int) -> None:
    """Exports a stretch's student under a name from which `read_student` can tell its shape."""
    name = f"boyi-b{len(student.blocks)}c{student.channels}-{seed:08x}-s{step}"
    write_whole(path, export(student, name))


class Fitter:
    """A student and its optimisers. Muon has the blocks' matrices, or with `whitened`, every matrix
    that has more than a few outputs; the caller then calls `muon.whiten` now and then."""

    def __init__(
        self, student: Student, *, whitened: bool = False, ties: Ties | None = None
    ) -> None:
        self.student, self.ties = student, ties
        candidates = (student if whitened else student.blocks).parameters()
        matrices = [p for p in candidates if p.ndim == 2 and (len(p) > 3 or not whitened)]
        rest = [p for p in student.parameters() if all(p is not q for q in matrices)]
        self.muon = Muon(matrices, weight_decay=0.02, momentum=0.85 if whitened else 0.95)
        self.optimisers: dict[float, torch.optim.Optimizer] = {
            MUON_RATE: self.muon,
            ADAM_RATE: torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.01, fused=True),
        }

    def step(self, batch: Batch, pace: float, learn: Learn = learn) -> Losses:
        """Learns from a batch at `pace` times the full rates, and returns its losses."""
        parts = learn(self.student, batch)
        if self.ties:
            self.ties.average_gradients()
        torch.nn.utils.clip_grad_norm_(self.student.parameters(), LONGEST_GRADIENT)
        for rate, optimiser in self.optimisers.items():
            optimiser.param_groups[0]["lr"] = rate * pace
            optimiser.step()
        if self.ties:  # whitening is measured on a sample, which is not quite symmetric
            self.ties.average_weights()
        return parts

    def save(self, checkpoint: Path, version: int, plan: dict[str, int], **place: int) -> None:
        states = [part.state_dict() for part in (self.student, *self.optimisers.values())]
        buffer = io.BytesIO()
        torch.save({"version": version, "plan": plan, **place, "states": states}, buffer)
        write_whole(checkpoint, buffer.getvalue())

    def restore(self, checkpoint: Path, version: int, plan: dict[str, int]) -> dict[str, Any]:
        """Takes the states from a checkpoint, and returns all that was saved."""
        try:
            saved: dict[str, Any] = torch.load(checkpoint, map_location="cpu", weights_only=True)
        except Exception as error:  # PyTorch has a different one for each kind of damage
            raise DataError(f"{checkpoint} is damaged; delete it to start again") from error
        if saved["version"] != version or saved["plan"] != plan:
            raise DataError(
                f"{checkpoint} has format {saved['version']} and is for {saved['plan']}; "
                "give the same options, or delete it to start again"
            )
        parts = (self.student, *self.optimisers.values())
        for part, state in zip(parts, saved["states"], strict=True):
            part.load_state_dict(state)
        return saved


def pace(step: int, left: float) -> float:
    """Warms up, holds, then falls to nothing over the last 70%. `left` is the share still to do."""
    return min(step / WARM_UP_STEPS, 1.0, left / 0.7)


def fit(
    plan: Plan,
    positions: Positions,
    checkpoint: Path,
    *,
    start: Path | None = None,
    half_precision: bool = False,
) -> Student:
    """Trains on a fixed set to the plan's last step: on from `checkpoint` if there is one, else
    from the network `start`, else from random weights."""
    torch.manual_seed(0)
    student = Student(plan.blocks, plan.channels)
    if start is not None:
        start_from(student, start)
    student.half_precision = half_precision
    fitter, done = Fitter(student), 0
    if checkpoint.exists():
        done = fitter.restore(checkpoint, CHECKPOINT_VERSION, asdict(plan))["step"]

    averages, saved_at = Averages(), time.monotonic()
    for step in range(done + 1, plan.steps + 1):
        batch = positions.sample(POINTS_PER_BATCH, np.random.default_rng(step))
        averages.add(fitter.step(batch, pace(step, (plan.steps + 1 - step) / plan.steps)))
        if step == plan.steps or time.monotonic() - saved_at > SECONDS_BETWEEN_CHECKPOINTS:
            fitter.save(checkpoint, CHECKPOINT_VERSION, asdict(plan), step=step)
            print(f"step {step} of {plan.steps}: {averages}", flush=True)
            averages, saved_at = Averages(), time.monotonic()
    student.half_precision = False
    return student
