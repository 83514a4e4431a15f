"""Fits the student to the teacher's labels, in steps that survive a kill."""

import io
import time
from collections import defaultdict
from collections.abc import Iterable
from dataclasses import asdict, dataclass
from pathlib import Path

import numpy as np
import torch
from torch.nn import functional

from .go_data import Batch, DataError, Positions
from .go_import import start_from
from .go_model import Student

CHECKPOINT_VERSION = 1
SECONDS_BETWEEN_CHECKPOINTS = 60
POINTS_PER_BATCH = 16_000
MUON_RATE = 0.012
ADAM_RATE = 0.003
WARM_UP_STEPS = 100
LOSS_WEIGHTS = {"policy": 1.0, "outcome": 1.5, "scores": 0.25, "ownership": 4.0}


@dataclass(frozen=True)
class Plan:
    """What a checkpoint must agree with to be resumed."""

    blocks: int
    channels: int
    steps: int


def losses(student: Student, batch: Batch) -> dict[str, torch.Tensor]:
    """Each is zero for a student that answers as the teacher does."""
    outputs = student(batch.spatial, batch.globals)

    def divergence(logits: torch.Tensor, target: torch.Tensor) -> torch.Tensor:
        return functional.kl_div(logits.log_softmax(1), target, reduction="batchmean")

    owned = (batch.ownership + 1) / 2
    entropy = (torch.special.entr(owned) + torch.special.entr(1 - owned)).mean()
    scale = batch.spatial.shape[2] / 3  # a few points on 9x9 matter as much as several on 19x19
    legal_logits = outputs.policy.masked_fill(batch.policy < 0, -1e4)
    return {
        "policy": divergence(legal_logits, batch.policy.clamp(min=0)),
        "outcome": divergence(outputs.outcome, batch.outcome),
        "scores": functional.huber_loss(outputs.scores / scale, batch.scores / scale, delta=0.5),
        "ownership": functional.binary_cross_entropy_with_logits(2 * outputs.ownership, owned)
        - entropy,
    }


class Averages:
    """Running means of the losses."""

    def __init__(self) -> None:
        self.values: defaultdict[str, list[float]] = defaultdict(list)

    def add(self, parts: dict[str, torch.Tensor]) -> None:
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


def fit(
    plan: Plan,
    positions: Positions,
    checkpoint: Path,
    *,
    start: Path | None = None,
    half_precision: bool = False,
) -> Student:
    """Trains to the plan's last step: on from `checkpoint` if there is one, else from the network
    `start`, else from random weights."""
    torch.manual_seed(0)
    student = Student(plan.blocks, plan.channels)
    if start is not None:
        start_from(student, start)
    student.half_precision = half_precision
    trunk = [p for p in student.blocks.parameters() if p.ndim == 2]
    rest = [p for p in student.parameters() if all(p is not q for q in trunk)]
    optimisers = {
        MUON_RATE: torch.optim.Muon(trunk, weight_decay=0.02),
        ADAM_RATE: torch.optim.AdamW(rest, betas=(0.9, 0.98), weight_decay=0.01),
    }
    parts = [student, *optimisers.values()]

    done = 0
    if checkpoint.exists():
        saved = torch.load(checkpoint, weights_only=True)
        if saved["version"] != CHECKPOINT_VERSION or saved["plan"] != asdict(plan):
            raise DataError(
                f"{checkpoint} has format {saved['version']} and is for {saved['plan']}; "
                "give the same options, or delete it to start again"
            )
        done = saved["step"]
        for part, state in zip(parts, saved["states"], strict=True):
            part.load_state_dict(state)

    averages, saved_at = Averages(), time.monotonic()
    for step in range(done + 1, plan.steps + 1):
        # Warm up, hold, then fall to nothing over the last 70% of the steps.
        pace = min(step / WARM_UP_STEPS, 1.0, (plan.steps + 1 - step) / (0.7 * plan.steps))
        step_losses = losses(
            student, positions.sample(POINTS_PER_BATCH, np.random.default_rng(step))
        )
        student.zero_grad()
        torch.stack([LOSS_WEIGHTS[k] * loss for k, loss in step_losses.items()]).sum().backward()
        torch.nn.utils.clip_grad_norm_(student.parameters(), 4.0)
        for rate, optimiser in optimisers.items():
            optimiser.param_groups[0]["lr"] = rate * pace
            optimiser.step()
        averages.add(step_losses)

        if step == plan.steps or time.monotonic() - saved_at > SECONDS_BETWEEN_CHECKPOINTS:
            header = {"version": CHECKPOINT_VERSION, "plan": asdict(plan), "step": step}
            buffer = io.BytesIO()
            torch.save({**header, "states": [part.state_dict() for part in parts]}, buffer)
            write_whole(checkpoint, buffer.getvalue())
            print(f"step {step} of {plan.steps}: {averages}", flush=True)
            averages, saved_at = Averages(), time.monotonic()
    student.half_precision = False
    return student
