"""The whole distillation on a tiny scale, with the built-in network as the teacher."""

import subprocess
from pathlib import Path

import pytest

torch = pytest.importorskip("torch")

from train import go_fit  # noqa: E402
from train.go_data import DataError, Positions, read_shard, to_batch  # noqa: E402
from train.go_export import export  # noqa: E402
from train.go_import import start_from  # noqa: E402
from train.go_model import Student  # noqa: E402

REPOSITORY = Path(__file__).resolve().parents[2]
PLAN = go_fit.Plan(blocks=2, channels=24, steps=12)


def run(program, *arguments):
    command = ["cargo", "run", "--bin", program, "--", *arguments]
    subprocess.run(command, cwd=REPOSITORY, check=True)


def first_shard(teacher, folder):
    run("boyi-train", "go-data", "--teacher", teacher, "--out", folder, "--shards", "1")
    return folder / "000000.shard"


def misfit(student, batch):
    """How far the student is from the labels, after what the engine does about games without a
    result: it rules them out under superko, and otherwise counts them as a lead of 0."""
    outputs = student(batch.spatial, batch.globals)
    outcome, scores = outputs.outcome[0].clone(), outputs.scores[0].clone()
    if batch.outcome[0, 2] == 0:
        outcome[2] = -torch.inf
    outcome = outcome.softmax(0)
    scores[2] *= 1 - outcome[2]
    values = torch.cat([outcome - batch.outcome[0], scores - batch.scores[0]])
    boards = go_fit.losses(student, batch)
    return (values.abs().sum() + boards["policy"].abs() + boards["ownership"].abs()).item()


@pytest.fixture(scope="module")
def shard(tmp_path_factory):
    return first_shard(REPOSITORY / "gtp-go/data/network.bin.gz", tmp_path_factory.mktemp("data"))


def test_the_engine_runs_the_exported_file_as_pytorch_runs_the_student(shard, tmp_path):
    student = go_fit.fit(PLAN, Positions([shard]), tmp_path / "checkpoint.pt")
    # Trained so briefly, the blocks would be too near to zero for a fault in them to show.
    with torch.no_grad():
        for weights in student.parameters():
            weights += 0.03 * torch.randn_like(weights)
    (tmp_path / "student.bin.gz").write_bytes(export(student, "test"))

    # Labelled by the engine's run of the student, each position fits under one of the symmetries.
    side, records = read_shard(first_shard(tmp_path / "student.bin.gz", tmp_path))
    for index in range(0, 60, 6):
        batches = [to_batch(records[index : index + 1], side, symmetry) for symmetry in range(8)]
        misfits = sorted(misfit(student, batch) for batch in batches)
        assert misfits[0] < 1e-3
    assert misfits[-1] > 5e-3


def test_a_stopped_fit_resumes_to_the_same_weights(shard, tmp_path, monkeypatch):
    positions = Positions([shard])
    unbroken = export(go_fit.fit(PLAN, positions, tmp_path / "unbroken.pt"), "test")

    def write_and_stop(path, data):
        path.write_bytes(data)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(go_fit, "SECONDS_BETWEEN_CHECKPOINTS", 0)
        patch.setattr(go_fit, "write_whole", write_and_stop)
        go_fit.fit(PLAN, positions, tmp_path / "broken.pt")
    assert export(go_fit.fit(PLAN, positions, tmp_path / "broken.pt"), "test") == unbroken
    with pytest.raises(DataError, match="give the same options"):
        go_fit.fit(go_fit.Plan(3, 24, 12), positions, tmp_path / "broken.pt")


def test_a_deeper_student_starts_with_the_answers_of_an_exported_one(shard, tmp_path):
    earlier, file = Student(2, 24), tmp_path / "earlier.bin.gz"
    with torch.no_grad():
        for weights in earlier.parameters():
            weights += 0.03 * torch.randn_like(weights)
    file.write_bytes(export(earlier, "boyi-b2c24-s1"))
    deeper, batch = Student(4, 24), next(Positions([shard]).in_order(1000))
    start_from(deeper, file)
    answers = [student(batch.spatial, batch.globals) for student in (earlier, deeper)]
    torch.testing.assert_close(*answers)
    with pytest.raises(DataError, match="as many channels"):
        start_from(Student(2, 32), file)
    with pytest.raises(DataError, match="not a network that this trainer wrote"):
        start_from(deeper, shard)


def test_a_damaged_shard_is_named(shard, tmp_path):
    for data, cause in [(shard.read_bytes()[:-1], "cut short"), (b"text", "not a shard")]:
        (tmp_path / "bad.shard").write_bytes(data)
        with pytest.raises(DataError, match=cause):
            read_shard(tmp_path / "bad.shard")
