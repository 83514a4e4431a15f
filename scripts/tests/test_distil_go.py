"""The trainer for a GPU. Each test runs on the CPU, and also on a GPU if there is one."""

import copy
from itertools import islice

import pytest

torch = pytest.importorskip("torch")

import distil_go  # noqa: E402
from train import cargo, go_fit, muon  # noqa: E402
from train.go_condition import whiteners  # noqa: E402
from train.go_data import Positions, read_shard, to_batch  # noqa: E402
from train.go_export import export  # noqa: E402
from train.go_graphs import GraphFitter  # noqa: E402
from train.go_import import read_student  # noqa: E402
from train.go_model import Student  # noqa: E402
from train.go_replay import Replay, relabelled, unpack, upload  # noqa: E402
from train.go_symmetry import Ties, is_symmetric  # noqa: E402
from train.go_teacher import Teacher  # noqa: E402

BUILT_IN = cargo.REPOSITORY / "gtp-go/data/network.bin.gz"
RANDOM_NETWORKS = cargo.REPOSITORY / "tests/fuzz/seeds/network"
"""Between them, these have every kind of layer."""


@pytest.fixture(params=["cpu", *["cuda"] * torch.cuda.is_available()])
def device(request, monkeypatch, debug_build):
    monkeypatch.setattr(torch.backends.cudnn, "allow_tf32", False)
    return torch.device(request.param)


def gaps(first, second):
    """For each position, the largest difference between two batches."""
    pairs = zip(vars(first).values(), vars(second).values(), strict=True)
    return torch.cat([(a.cpu() - b.cpu()).flatten(1) for a, b in pairs], 1).abs().amax(1)


@pytest.mark.parametrize("name", ["format-8.txt", "format-15.bin", "format-17.txt"])
def test_pytorch_labels_as_the_engine_does(name, first_shard, device, tmp_path):
    network = RANDOM_NETWORKS / name
    side, records = read_shard(first_shard(network, tmp_path, "--tenths=10"))
    teacher, errors = Teacher(network).to(device), []
    # The engine labels each position under one of the symmetries.
    for symmetry in range(8):
        batch = to_batch(records[::50], side, symmetry).to(device)
        errors.append(gaps(teacher(batch), batch))
    assert torch.stack(errors).amin(0).max() < 0.02
    assert torch.stack(errors).max() > 0.04


def test_packed_positions_are_the_shards_and_take_new_labels(shard, device):
    side, records = read_shard(shard)
    columns, plain = upload(records[:40], device), to_batch(records[:40], side, 0)
    assert gaps(unpack(columns, side), plain).max() < 1e-6
    labels = Teacher(RANDOM_NETWORKS / "format-8.txt").to(device)(unpack(columns, side))
    assert gaps(labels, plain).min() > 0.1
    assert gaps(unpack(relabelled(columns, labels), side), labels).max() < 0.005


def test_a_replay_gives_only_its_latest_positions_under_every_symmetry(shard, device):
    side, records = read_shard(shard)
    records = records[:700].copy()
    records["values"][:, 5] = range(len(records))
    replay = Replay(capacity=300 * side**2, seed=0)
    for start in range(0, len(records), 100):
        replay.add(side, upload(records[start : start + 100], device))

    numbers, symmetries = set(), set()
    for _ in range(100):
        batch = replay.sample(100 * side**2)
        rows = batch.scores[:, 2].long().tolist()
        numbers.update(rows)
        errors = [gaps(batch, to_batch(records[rows], side, turn)).max() for turn in range(8)]
        assert min(errors) < 1e-6
        symmetries.add(errors.index(min(errors)))
    assert numbers == set(range(400, 700)) and symmetries == set(range(8))


@pytest.mark.parametrize("symmetric", [False, True])
def test_the_graph_fitter_steps_as_the_plain_one(shard, device, symmetric, monkeypatch):
    # In floats, the plain one's steps for the layers after a pooling are up to a tenth rounding.
    in_floats = muon.orthogonalised_when_white
    monkeypatch.setattr(
        muon, "orthogonalised_when_white", lambda m, inverse: in_floats(m.double(), inverse).float()
    )
    student = read_student(BUILT_IN).to(device)
    twin, start = copy.deepcopy(student), copy.deepcopy(student)
    plain = go_fit.Fitter(twin, whitened=True, ties=Ties(twin) if symmetric else None)
    fast = GraphFitter(student, Ties(student) if symmetric else None)
    # The shard's labels are the student's own, so it needs others to have something to learn.
    teacher = Teacher(RANDOM_NETWORKS / "format-8.txt").to(device)
    batches = [teacher(b.to(device)) for b in islice(Positions([shard]).in_order(10_000), 3)]
    plain.muon.whiten({key: each.double() for key, each in whiteners(twin, batches).items()})
    fast.whiten(whiteners(student, batches))

    for batch, pace in zip(batches, [0.1, 0.05, 0.2], strict=True):
        expected = torch.stack(list(plain.step(batch, pace).values()))
        assert torch.allclose(fast.step(batch, pace), expected, rtol=0.01)
    for ours, theirs, first in zip(*(s.parameters() for s in (student, twin, start)), strict=True):
        assert (ours - theirs).norm() < 0.05 * (theirs - first).norm()
    assert is_symmetric(student) == symmetric


def test_a_short_run_learns_and_leaves_a_symmetric_network(shard, device, tmp_path, monkeypatch):
    for name in ("HELD_OUT_SHARDS", "FIRST_SHARDS", "HELD_OUT_BATCHES", "SAMPLE_BATCHES"):
        monkeypatch.setattr(distil_go, name, 1)
    monkeypatch.setattr(go_fit, "WARM_UP_STEPS", 1)
    monkeypatch.setattr(distil_go, "monotonic", iter(range(1000)).__next__)
    torch.manual_seed(0)
    start, work = tmp_path / "start.bin.gz", tmp_path / "work"
    start.write_bytes(export(Student(1, 32), "boyi-b1c32-s0"))
    options = [f"--start={start}", f"--work={work}", f"--device={device}", "--from-scratch"]
    options += ["--seconds=80", "--batch=16000", "--cores=1", "--rate=1"]
    distil_go.train(distil_go.read_options([str(BUILT_IN), *options]))

    batch = next(Positions([shard]).in_order(50_000))
    students = [read_student(file) for file in (start, work / "network.bin.gz")]
    before, after = (go_fit.losses(student, batch)["policy"] for student in students)
    assert after < 0.95 * before and is_symmetric(students[1])
    assert not list((work / "games").iterdir())
