#!/usr/bin/env python3
"""Trains the Go network for a given time on a GPU, which both labels and fits.

The student plays itself on the CPU's cores, and a KataGo network labels the positions. It goes on
from the built-in network, and anneals its learning rate to zero. A stopped run leaves its latest
weights in player.bin.gz, from which --start goes on. It needs Rust, NumPy and PyTorch 2.9 or later.
"""

import argparse
import os
import subprocess
import sys
import zlib
from contextlib import closing
from pathlib import Path
from time import monotonic

import torch

from train.go_balance import balance
from train.go_condition import revive, whiteners
from train.go_data import Batch, DataError
from train.go_fit import LOSS_WEIGHTS, measure, pace, write_network
from train.go_games import Games
from train.go_graphs import GraphFitter
from train.go_options import add_student_options, new_student, positive
from train.go_replay import Replay, relabelled, unpack, upload
from train.go_teacher import Teacher

HELD_OUT_SHARDS, FIRST_SHARDS = 20, 20
"""A turn of the board sizes is kept from the student, and another is labelled before it starts."""
HELD_OUT_BATCHES = 20
SAMPLE_BATCHES, SAMPLE_POINTS = 4, 16_000
"""What it looks at to see how the layers' inputs are spread."""
STEPS_BETWEEN_WHITENINGS = 1024
SECONDS_BETWEEN_REPORTS = 30
"""The games are then given the latest weights, too."""
LAST_SHARE = 0.06
"""Nothing is labelled in this last share of the time, since it would hardly be used."""


def read_options(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("teacher", type=Path, help="a KataGo network, such as b10c384h6nbttflrs")
    add_student_options(parser)
    add("--work", type=Path, default=Path("runs/distil"), help="the run's own folder")
    add("--seconds", type=positive, default=1800, help="how long the whole run takes")
    add(
        "--uses",
        type=positive,
        default=3,
        help="of each position; up to twice that if cores are few",
    )
    add("--window", type=positive, default=800, help="the millions of points kept, in 16 MB each")
    add("--batch", type=positive, default=512 * 19 * 19, help="the points in each step")
    add("--device", choices=["cpu", "cuda"], default="cuda", help="the CPU is only for trials")
    add("--cores", type=positive, default=max((os.cpu_count() or 1) - 1, 1), help="that play games")
    options = parser.parse_args(arguments)
    if options.device == "cuda" and not torch.cuda.is_available():
        parser.error("PyTorch finds no GPU; stream_go.py trains on a CPU")
    options.arithmetic = "bf16" if options.device == "cuda" else "f32"
    return options


class Supply:
    """Takes positions from the games to the teacher, and from there to a replay."""

    def __init__(self, games: Games, options: argparse.Namespace) -> None:
        self.games, self.batch, self.device = games, options.batch, torch.device(options.device)
        self.teacher = Teacher(options.teacher).to(self.device)
        if self.teacher.assumes_suicide:
            raise DataError(f"{options.teacher} needs other inputs than the student has")
        if options.device == "cuda":
            self.teacher.speed_up()
        self.points = 0

    def label_a_shard(self, replay: Replay) -> None:
        side, batches = self.games.take(self.batch)
        for records in batches:
            columns = upload(records, self.device)
            replay.add(side, relabelled(columns, self.teacher(unpack(columns, side))))
            self.points += len(records) * side**2

    def fill(self, replay: Replay, shards: int) -> Replay:
        for _ in range(shards):
            self.label_a_shard(replay)
        while not replay.shelves:
            self.label_a_shard(replay)
        return replay


def train(options: argparse.Namespace) -> None:
    end = monotonic() + options.seconds
    torch.set_num_threads(1)
    work, (student, ties) = options.work, new_student(options)
    seed, step, fitted = zlib.crc32(options.start.read_bytes()), 0, 0

    def look(replay: Replay) -> list[Batch]:
        return [replay.sample(SAMPLE_POINTS) for _ in range(SAMPLE_BATCHES)]

    work.mkdir(parents=True, exist_ok=True)
    write_network(work / "player.bin.gz", student, seed, step)
    with closing(Games(work / "player.bin.gz", work / "games", seed, options.cores)) as games:
        supply, capacity = Supply(games, options), options.window * 10**6
        held_out = supply.fill(Replay(capacity, seed), HELD_OUT_SHARDS)
        unseen = [held_out.sample(options.batch) for _ in range(HELD_OUT_BATCHES)]
        supply.points = 0
        replay = supply.fill(Replay(capacity, seed), FIRST_SHARDS)
        print(f"held out: {measure(student, unseen)}", flush=True)
        print(f"revived {revive(student, look(replay))} dead channels", flush=True)
        if ties:
            ties.impose()

        fitter, losses, reported = GraphFitter(student, ties), [], monotonic()
        start = reported
        while (now := monotonic()) < end:
            left, uses = (end - now) / (end - start), fitted / supply.points / options.uses
            if left > LAST_SHARE and uses > (1 if games.ready() else 2):
                supply.label_a_shard(replay)
                continue
            step += 1
            if step.bit_count() == 1 or step % STEPS_BETWEEN_WHITENINGS == 0:
                with torch.compiler.set_stance("force_eager"):
                    fitter.whiten(whiteners(student, look(replay)))
            batch = replay.sample(options.batch)
            losses.append(fitter.step(batch, options.rate * pace(step, left)))
            fitted += batch.ownership.numel()
            if now - reported > SECONDS_BETWEEN_REPORTS:
                counts = (
                    f"{supply.points / 1e6:.0f} million points labelled, {fitted / 1e6:.0f} fitted"
                )
                print(f"{1 - left:.0%}, step {step}, {counts}: {summary(losses)}", flush=True)
                write_network(work / "player.bin.gz", student, seed, step)
                losses, reported = [], now
    print(f"{supply.points} points labelled and {fitted} fitted, in {step} steps", flush=True)
    with torch.compiler.set_stance("force_eager"):
        balance(student, look(replay), ties)
        write_network(work / "network.bin.gz", student, seed, step)
        print(f"held out: {measure(student, unseen)}\nwrote {work / 'network.bin.gz'}")


def summary(losses: list[torch.Tensor]) -> str:
    means = torch.stack(losses).mean(0)
    if not means.isfinite().all():
        raise DataError("the student has diverged; go on from player.bin.gz at a lower --rate")
    return ", ".join(f"{name} {mean:.4f}" for name, mean in zip(LOSS_WEIGHTS, means, strict=True))


if __name__ == "__main__":
    try:
        train(read_options(sys.argv[1:]))
    except (DataError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"distil_go.py: {error}")
    except KeyboardInterrupt:
        sys.exit("stopped; --start can go on from player.bin.gz")
