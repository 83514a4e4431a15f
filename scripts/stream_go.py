#!/usr/bin/env python3
"""Trains the Go network for one annealed stretch, on fresh positions that a KataGo network labels.

It goes on from the built-in network. Stop it at any time; the same command goes on where it
stopped, and until the last chunk has been reached, --chunks may be changed. It needs Rust, NumPy
and PyTorch 2.9 or later.
"""

import argparse
import subprocess
import sys
import zlib
from contextlib import closing
from itertools import islice
from pathlib import Path

import torch

from train import go_arithmetic
from train.cargo import build
from train.go_balance import balance
from train.go_condition import revive, whiteners
from train.go_data import DataError, Positions, shard_path
from train.go_fit import POINTS_PER_BATCH, Averages, Fitter, learn, measure, pace, write_network
from train.go_options import add_student_options, new_student, positive
from train.go_stream import Labeller, Stream
from train.go_team import Team

STRETCH_VERSION = 2
HELD_OUT_SHARDS = 6
HELD_OUT_SEED = 1 << 32
"""No stretch has this seed, so every one is measured on games that none has trained on."""
SAMPLE_BATCHES, SAMPLE_POINTS = 10, 3_000
"""What each round looks at to see how the layers' inputs are spread."""
STEPS_BETWEEN_WHITENINGS = 512
"""It looks again this often, and more often at first, when the student changes fastest."""


def read_options(arguments: list[str]) -> argparse.Namespace:
    parser = argparse.ArgumentParser(
        description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter
    )
    add = parser.add_argument
    add("teacher", type=Path, help="a KataGo network, such as g170's b6c96")
    add_student_options(parser)
    add("--work", type=Path, default=Path("runs/stretch"), help="the stretch's own folder")
    add("--chunks", type=positive, default=40, help="of 8 million points each")
    add("--uses", type=positive, default=1, help="how often each position is learnt from")
    add("--window", type=positive, default=16, help="the chunks that are shuffled together")
    add("--batch", type=positive, default=POINTS_PER_BATCH, help="the points in each step")
    add("--device", choices=["cpu", "cuda"], default="cpu", help="for the fitting")
    add("--arithmetic", choices=go_arithmetic.KINDS, help="if not given, the fastest")
    add("--threads", type=positive, default=torch.get_num_threads(), help="CPU threads")
    add("--processes", type=positive, default=1, help="that share the threads and each batch")
    options = parser.parse_args(arguments)
    if options.device == "cuda" and options.arithmetic in ("winograd", "amx"):
        parser.error(f"--arithmetic {options.arithmetic} is for the CPU")
    if options.device == "cuda" and options.processes > 1:
        parser.error("--processes is for the CPU")
    if options.device == "cuda" and not torch.cuda.is_available():
        parser.error("--device cuda: PyTorch finds no GPU")
    return options


def train(options: argparse.Namespace) -> None:
    torch.set_num_threads(max(options.threads // options.processes, 1))
    torch.set_flush_denormal(True)
    work, (student, ties) = options.work, new_student(options)
    # Each stretch starts from another network, and so gets other games.
    seed = zlib.crc32(options.start.read_bytes())
    stream = Stream(work / "data", options.chunks, options.window, options.uses, seed)
    shape = {"blocks": len(student.blocks), "channels": student.channels}
    plan = {**shape, "window": stream.window, "uses": stream.uses, "start's checksum": seed}
    if ties:
        plan["symmetric"] = True

    fitter = Fitter(student, whitened=True, ties=ties)
    checkpoint, first_round, step = work / "stretch.pt", 0, 0
    if checkpoint.exists():
        saved = fitter.restore(checkpoint, STRETCH_VERSION, plan)
        first_round, step, chunks = saved["round"], saved["step"], saved["chunks"]
        if chunks != stream.chunks and first_round > min(chunks, stream.chunks):
            raise DataError(f"{checkpoint} is too far on for --chunks to change from {chunks}")

    go_data = [build("boyi-train"), "go-data", f"--threads={options.threads}"]
    go_data.append(f"--teacher={options.teacher}")
    held_out = [f"--out={work / 'held-out'}", f"--seed={HELD_OUT_SEED}"]
    subprocess.run([*go_data, *held_out, f"--shards={HELD_OUT_SHARDS}"], check=True)
    unseen = Positions(shard_path(work / "held-out", n) for n in range(HELD_OUT_SHARDS))

    def report() -> None:
        batches = (batch.to(options.device) for batch in unseen.in_order(POINTS_PER_BATCH))
        print(f"held out: {measure(student, batches)}", flush=True)

    report()
    labeller = Labeller(stream, [*go_data, f"--student={work / 'player.bin.gz'}"])
    with closing(labeller), closing(Team(student, learn, options.processes)) as team:
        for round_ in range(first_round, stream.rounds):
            write_network(work / "player.bin.gz", student, seed, step)
            labeller.wait_for(round_)
            batches = islice(stream.batches(round_, SAMPLE_POINTS), SAMPLE_BATCHES)
            sample = [batch.to(options.device) for _, batch in batches]
            if round_ == 0:
                print(f"revived {revive(student, sample)} dead channels", flush=True)
                if ties:
                    ties.impose()
            averages = Averages()
            for index, (left, batch) in enumerate(stream.batches(round_, options.batch)):
                step += 1
                if index == 0 or step.bit_count() == 1 or step % STEPS_BETWEEN_WHITENINGS == 0:
                    fitter.muon.whiten(whiteners(student, sample))
                rate = options.rate * pace(step, left)
                averages.add(fitter.step(batch.to(options.device), rate, team))
            place = {"round": round_ + 1, "step": step, "chunks": stream.chunks}
            fitter.save(checkpoint, STRETCH_VERSION, plan, **place)
            stream.delete_before(round_ + 1)
            done = stream.share_before(round_ + 1)
            print(f"round {round_ + 1} of {stream.rounds}, {done:.0%}: {averages}", flush=True)
    report()
    last_look = islice(unseen.in_order(SAMPLE_POINTS), SAMPLE_BATCHES)
    balance(student, [batch.to(options.device) for batch in last_look], ties)
    write_network(work / "network.bin.gz", student, seed, step)
    print(f"wrote {work / 'network.bin.gz'}")


if __name__ == "__main__":
    try:
        train(read_options(sys.argv[1:]))
    except (DataError, OSError, subprocess.CalledProcessError) as error:
        sys.exit(f"stream_go.py: {error}")
    except KeyboardInterrupt:
        sys.exit("stopped; the same command goes on from the last round")
