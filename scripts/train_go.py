#!/usr/bin/env python3
"""Distils a small Go network from a KataGo network, on one fixed set of positions.

For a long run use stream_go.py, which keeps making fresh ones. Stop this at any time; the same
command goes on where it stopped. It needs Rust, NumPy and PyTorch 2.9 or later.
"""

import argparse
import subprocess
import sys
from pathlib import Path

import torch

from train.cargo import build
from train.go_data import DataError, Positions, shard_path
from train.go_export import export
from train.go_fit import POINTS_PER_BATCH, Plan, fit, measure, write_whole
from train.go_model import POOLED_CHANNELS

HELD_OUT_SHARDS = 3
"""The first shards, one each of 9x9, 19x19 and 13x13, only measure the student."""


def read_options() -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    parser.add_argument("teacher", type=Path, help="a KataGo network, such as g170's b6c96")
    parser.add_argument("--work", type=Path, default=Path("runs/go"), help="the run's folder")
    parser.add_argument("--shards", type=int, default=240, help="of about 400,000 points each")
    parser.add_argument("--steps", type=int, default=9_000, help="of 16,000 points each")
    parser.add_argument("--blocks", type=int, default=6, help="the student's depth")
    parser.add_argument("--channels", type=int, default=48, help="the student's width")
    parser.add_argument("--start", type=Path, help="an earlier student to go on from")
    parser.add_argument("--bf16", action="store_true", help="faster on CPUs that have bfloat16")
    parser.add_argument("--threads", type=int, default=torch.get_num_threads(), help="CPU threads")
    options = parser.parse_args()
    least = {"shards": HELD_OUT_SHARDS + 1, "channels": POOLED_CHANNELS + 1}
    for name in ("shards", "steps", "blocks", "channels", "threads"):
        if getattr(options, name) < least.get(name, 1):
            parser.error(f"--{name} must be at least {least.get(name, 1)}")
    return options


def main() -> None:
    options = read_options()
    data = options.work / "data"
    shards = [shard_path(data, number) for number in range(options.shards)]
    if not all(shard.exists() for shard in shards):
        task = [build("boyi-train"), "go-data", "--teacher", options.teacher, "--out", data]
        sizes = [f"--shards={options.shards}", f"--threads={options.threads}"]
        subprocess.run([*task, *sizes], check=True)

    torch.set_num_threads(options.threads)
    torch.set_flush_denormal(True)
    positions = Positions(shards[HELD_OUT_SHARDS:])
    print(f"{len(positions)} positions", flush=True)
    plan = Plan(options.blocks, options.channels, options.steps)
    checkpoint = options.work / "checkpoint.pt"
    student = fit(plan, positions, checkpoint, start=options.start, half_precision=options.bf16)
    held_out = Positions(shards[:HELD_OUT_SHARDS]).in_order(POINTS_PER_BATCH)
    print(f"held out: {measure(student, held_out)}")

    network = options.work / "network.bin.gz"
    write_whole(network, export(student, f"boyi-b{plan.blocks}c{plan.channels}-s{plan.steps}"))
    print(f"wrote {network}")


if __name__ == "__main__":
    try:
        main()
    except (DataError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"train_go.py: {error}")
    except KeyboardInterrupt:
        sys.exit("stopped; the same command goes on from the last checkpoint")
