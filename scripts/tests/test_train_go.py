"""The whole distillation on a tiny scale, with the built-in network as the teacher."""

import multiprocessing
import shutil
from collections import Counter
from contextlib import closing
from pathlib import Path

import pytest

torch = pytest.importorskip("torch")

import stream_go  # noqa: E402
from train import cargo, go_arithmetic, go_condition, go_fit, go_stream  # noqa: E402
from train.go_balance import balance  # noqa: E402
from train.go_data import DataError, Positions, read_shard, to_batch, turned  # noqa: E402
from train.go_export import export  # noqa: E402
from train.go_import import read_student, start_from  # noqa: E402
from train.go_model import Conv, Student  # noqa: E402
from train.go_symmetry import Ties, is_symmetric  # noqa: E402
from train.go_team import Team  # noqa: E402
from train.go_trunk import Trunk, has_amx  # noqa: E402
from train.muon import Muon, orthogonalised_when_white  # noqa: E402

BUILT_IN = cargo.REPOSITORY / "gtp-go/data/network.bin.gz"
PLAN = go_fit.Plan(blocks=2, channels=24, steps=12)

pytestmark = pytest.mark.usefixtures("debug_build")


def shaken(student):
    """A new student's blocks are too near to zero for a fault in them to show."""
    with torch.no_grad():
        for weights in student.parameters():
            weights += 0.03 * torch.randn_like(weights)
    return student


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


def test_only_some_of_a_games_positions_are_labelled(shard, first_shard, tmp_path):
    def one_move_on(shard):
        side, records = read_shard(shard)
        stones = to_batch(records, side, 0).spatial[:, 1:3].sum((1, 2, 3))
        return (stones.diff() == 1).float().mean()

    assert 0.15 < one_move_on(shard) < 0.35
    assert 0.45 < one_move_on(first_shard(BUILT_IN, tmp_path, "--tenths=7")) < 0.75


def test_the_engine_runs_the_exported_file_as_pytorch_runs_the_student(
    shard, first_shard, tmp_path
):
    student = shaken(go_fit.fit(PLAN, Positions([shard]), tmp_path / "checkpoint.pt"))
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


def test_a_run_of_the_first_release_resumes_to_the_network_that_it_would_have_made(tmp_path):
    """The checkpoint was written after two of the four steps."""
    released = cargo.REPOSITORY / "tests/fixtures/released"
    checkpoint = Path(shutil.copy(released / "go-checkpoint.pt", tmp_path))
    positions = Positions([released / "go.shard"])
    resumed = go_fit.fit(go_fit.Plan(blocks=1, channels=17, steps=4), positions, checkpoint)
    halfway = torch.load(released / "go-checkpoint.pt", weights_only=True)["states"][0]
    finished = read_student(released / "go-network.bin.gz").state_dict()

    def distance(weights):
        return sum((weights[name] - finished[name]).abs().sum() for name in finished)

    assert len(positions) == 12
    assert distance(resumed.state_dict()) < distance(halfway) / 4


def test_a_student_that_cannot_use_the_matrix_unit_gets_another_arithmetic():
    assert go_arithmetic.fastest(Student(1, 24)) in ("winograd", "f32", "bf16")


@pytest.mark.parametrize("shape", [(4, 24), (2, 32), (5, 48)])
def test_a_larger_student_starts_with_the_answers_of_an_exported_one(shard, tmp_path, shape):
    earlier, file = shaken(Student(2, 24)), tmp_path / "earlier.bin.gz"
    file.write_bytes(export(earlier, "boyi-b2c24-s1"))
    larger, batch = Student(*shape), next(Positions([shard]).in_order(1000))
    start_from(larger, file)
    answers = [student(batch.spatial, batch.globals) for student in (earlier, larger)]
    torch.testing.assert_close(*answers)
    with pytest.raises(DataError, match="as many channels"):
        start_from(Student(2, 20), file)
    with pytest.raises(DataError, match="not a network that this trainer wrote"):
        start_from(larger, shard)


@pytest.mark.parametrize("threads", [1, 2])
@pytest.mark.parametrize(
    ("boards", "side", "inputs", "outputs"), [(5, 19, 48, 32), (3, 2, 22, 16), (9, 8, 16, 48)]
)
def test_our_convolution_and_its_gradients_are_pytorchs(boards, side, inputs, outputs, threads):
    torch.set_num_threads(threads)
    conv = shaken(Conv(inputs, outputs, 3, bias=True, gain=1.0))
    x = torch.randn(boards, side, side, inputs, requires_grad=True)
    residual = torch.randn(boards, side, side, outputs, requires_grad=True)
    direction, results = torch.randn_like(residual), []
    for conv.winograd in (False, True):
        y = conv(x, residual)
        gradients = torch.autograd.grad(y, [x, residual, conv.weight, conv.bias], direction)
        results.append([y, conv(x), *gradients])
    assert results[1][0].grad_fn.name() == "ConvolutionBackward"
    torch.testing.assert_close(*results, rtol=1e-3, atol=2e-3)


@pytest.mark.parametrize("amx", [False, True])
@pytest.mark.parametrize(("channels", "threads"), [(32, 2), (64, 1)])
def test_our_trunk_and_its_gradients_are_pytorchs(amx, channels, threads):
    """One trunk serves sizes in turn, the first of which needs more than one group of boards."""
    if amx and not has_amx():
        pytest.skip("this CPU has no AMX")
    torch.set_num_threads(threads)
    torch.manual_seed(0)
    student, ours = shaken(Student(2, channels)), Trunk(amx=amx)
    for boards, side in [(5, 19), (7, 2), (3, 9)]:
        inputs = (torch.rand(boards, 22, side, side) < 0.3).float(), torch.randn(boards, 19)
        results = []
        for student.trunk in (None, ours):
            outputs = student(*inputs)
            loss = sum(((output - 1) ** 2).mean() for output in outputs)
            results.append([*outputs, *torch.autograd.grad(loss, list(student.parameters()))])
        for expected, got in zip(*results, strict=True):
            assert 0 < (got - expected).norm() < 0.12 * expected.norm()


def test_our_muon_steps_as_pytorchs_does():
    torch.manual_seed(0)
    start, gradients, moves = torch.randn(24, 90), torch.randn(3, 24, 90), []
    for kind in (Muon, torch.optim.Muon):
        weights = torch.nn.Parameter(start.clone())
        optimiser = kind([weights], lr=0.1, weight_decay=0.02)
        for weights.grad in gradients.clone():
            optimiser.step()
        moves.append(weights.detach() - start)
    assert (moves[0] - moves[1]).norm() < 0.05 * moves[1].norm()


def test_whitening_evens_out_the_inputs_and_spares_their_mean(shard):
    torch.manual_seed(0)
    student, batch = shaken(Student(1, 32)), next(Positions([shard]).in_order(20_000))
    layer, seen = student.blocks[0].first, {}
    whitener = go_condition.whiteners(student, [batch])[layer.weight]
    layer.register_forward_hook(lambda _, __, y: seen.update(outputs=y))
    go_condition.watch(student, [batch], seen.__setitem__)
    rows, outputs = seen[layer], seen["outputs"].flatten(0, 2)[:: go_condition.POINT_STRIDE]
    torch.testing.assert_close(rows @ layer.weight.T + layer.bias, outputs, atol=1e-4, rtol=1e-4)
    before, after = (torch.linalg.svdvals(inputs) for inputs in (rows, rows @ whitener))
    assert before[0] > 10 * before.median() and after[0] < 1.1 * after.median()

    steps = []
    for whiteners in ({}, {layer.weight: whitener}):
        start, optimiser = layer.weight.detach().clone(), Muon([layer.weight], weight_decay=0)
        optimiser.whiten(whiteners)
        layer.weight.grad = outputs.T @ rows
        optimiser.step()
        steps.append(layer.weight.detach() - start)
    plain, whitened = ((step @ rows.mean(0)).norm() / step.norm() for step in steps)
    assert whitened < 0.2 * plain


def test_the_short_way_to_a_whitened_step_agrees_with_the_definition():
    torch.manual_seed(0)
    gradient, whitener = torch.randn(24, 90), torch.randn(90, 90).triu()
    left, _, right = torch.linalg.svd(gradient @ whitener, full_matrices=False)
    expected = left @ right @ whitener.T
    got = orthogonalised_when_white(gradient, whitener @ whitener.T)
    torch.testing.assert_close(got, expected * 24**0.5 / expected.norm(), atol=1e-3, rtol=0)
    assert not orthogonalised_when_white(torch.zeros(24, 90), torch.eye(90)).any()


def asymmetry(student, shard):
    """The most that an answer changes when the board is turned or mirrored."""
    side, records = read_shard(shard)
    answers = []
    for symmetry in range(8):
        batch, back = to_batch(records[20:24], side, symmetry), turned(side, symmetry).argsort()
        policy, outcome, scores, ownership = student(batch.spatial, batch.globals)
        maps = [policy[:, back], policy[:, -1:], ownership[:, back]]
        answers.append(torch.cat([*maps, outcome, scores], 1))
    return (torch.stack(answers) - answers[0]).abs().max()


@pytest.mark.parametrize("channels", [32, 48, 64])
def test_a_tied_student_answers_alike_under_every_symmetry_as_it_learns(shard, channels):
    torch.manual_seed(0)
    student, batch = shaken(Student(2, channels)), next(Positions([shard]).in_order(5000))
    assert asymmetry(student, shard) > 0.1 and not is_symmetric(student)
    ties = Ties(student)
    ties.impose()
    assert asymmetry(student, shard) < 1e-3
    kernels = student.blocks[0].first.taps()
    assert not torch.equal(kernels, kernels.flip(1)), "channels may still face one way"

    fitter = go_fit.Fitter(student, whitened=True, ties=ties)
    fitter.muon.whiten(go_condition.whiteners(student, [batch]))
    losses = [fitter.step(batch, 0.2)["policy"] for _ in range(5)]
    assert losses[-1] < losses[0]
    assert asymmetry(student, shard) < 1e-3 and is_symmetric(student)


def test_a_symmetric_network_stays_tied_when_it_grows_unless_it_is_untied(shard, tmp_path):
    earlier, file = shaken(Student(2, 32)), tmp_path / "earlier.bin.gz"
    Ties(earlier).impose()
    file.write_bytes(export(earlier, "boyi-b2c32-s1"))

    def start(*more):
        options = ["teacher", f"--start={file}", "--arithmetic=f32", *more]
        return stream_go.new_student(stream_go.read_options(options))

    batch = next(Positions([shard]).in_order(1000))
    larger, ties = start("--blocks=3", "--channels=64")
    assert ties.hold()
    torch.testing.assert_close(*(net(batch.spatial, batch.globals) for net in (earlier, larger)))
    assert start("--untie")[1] is None
    with pytest.raises(DataError, match="multiples of 16"):
        start("--channels=40")
    file.write_bytes(export(shaken(earlier), "boyi-b2c32-s2"))
    assert start()[1] is None
    fresh, ties = start("--from-scratch")
    assert ties.hold() and not fresh.blocks[0].second.weight.any()


def test_balancing_strengthens_a_weak_channel_and_changes_no_answer(shard):
    torch.manual_seed(0)
    student, batch = shaken(Student(2, 32)), next(Positions([shard]).in_order(3000))
    ties, block = Ties(student), student.blocks[0]
    ties.impose()
    with torch.no_grad():
        block.first.weight[:4] /= 16
        block.first.bias[:4] = 0
        block.second.taps()[..., :4] *= 16

    def weakness():
        lengths = block.first.weight.norm(dim=1)
        return lengths[4:].median() / lengths[0]

    unbalanced, before = weakness(), student(batch.spatial, batch.globals)
    balance(student, [batch], ties)
    assert weakness() < unbalanced / 3 and ties.hold()
    torch.testing.assert_close(student(batch.spatial, batch.globals), before)


def test_the_built_in_network_is_still_taken_for_symmetric(shard):
    student = read_student(BUILT_IN)
    assert is_symmetric(student) and asymmetry(student, shard) < 0.01


def test_a_team_finds_the_gradients_of_one_process_and_reports_a_dead_helper(shard):
    torch.manual_seed(0)
    student, (side, records) = Student(2, 32), read_shard(shard)
    with closing(Team(student, go_fit.learn, processes=3)) as team:
        for boards in (7, 2, 1):
            batch, results = to_batch(records[30 : 30 + boards], side, 0), []
            shaken(student)  # the helpers must see each change
            for learn in (go_fit.learn, team):
                losses = learn(student, batch)
                results.append([losses, [weights.grad for weights in student.parameters()]])
            torch.testing.assert_close(*results, atol=1e-3, rtol=1e-3)
        multiprocessing.active_children()[0].kill()
        with pytest.raises(DataError, match="has died"):
            team(student, to_batch(records[:3], side, 0))


def test_a_student_in_bfloat16_is_whitened_as_one_in_floats(shard):
    torch.manual_seed(0)
    student, batches = shaken(Student(1, 32)), [next(Positions([shard]).in_order(20_000))]
    in_floats = go_condition.whiteners(student, batches)
    go_arithmetic.use(student, "bf16")
    for weights, whitener in go_condition.whiteners(student, batches).items():
        torch.testing.assert_close(whitener, in_floats[weights])
    assert student.half_precision


def test_dead_channels_are_revived_and_the_answers_stay(shard):
    torch.manual_seed(0)
    student, batches = shaken(Student(2, 32)), [next(Positions([shard]).in_order(20_000))]
    with torch.no_grad():
        student.blocks[0].first.bias[:3] = -100
        student.blocks[1].first.conv.bias[:16] = -100
        student.hidden.bias[:5] = -100
    inputs = batches[0].spatial, batches[0].globals
    before = student(*inputs)
    assert go_condition.revive(student, batches) >= 3 + 16 + 5
    torch.testing.assert_close(student(*inputs), before, atol=1e-3, rtol=1e-3)
    assert go_condition.revive(student, batches) == 0
    go_fit.losses(student, batches[0])["policy"].backward()
    assert student.blocks[1].second.weight.grad.abs().sum(0).all()


def test_the_stream_uses_each_position_twice_and_then_deletes_it(shard, tmp_path, monkeypatch):
    monkeypatch.setattr(go_stream, "SHARDS_PER_CHUNK", 1)
    header, records = shard.read_bytes()[:16], read_shard(shard)[1][:100].copy()
    for number in range(5):
        records["values"][:, 5] = range(100 * number, 100 * number + 100)
        (tmp_path / f"{number:06}.shard").write_bytes(header + records.tobytes())
    stream = go_stream.Stream(tmp_path, chunks=5, window=3, uses=2, seed=1)
    seen, shares = Counter(), []
    for round_ in range(stream.rounds):
        for left, batch in stream.batches(round_, 2000):
            seen.update(batch.scores[:, 2].int().tolist())
            shares.append(left)
        stream.delete_before(round_ + 1)
        assert len(list(tmp_path.iterdir())) == 5 - max(round_ - 1, 0)
    assert seen == dict.fromkeys(range(500), 2)
    assert shares == sorted(shares, reverse=True) and shares[0] == 1 and 0 < shares[-1] < 0.05


@pytest.mark.parametrize("symmetric", [False, True])
def test_a_stopped_stretch_goes_on_and_learns(tmp_path, monkeypatch, symmetric):
    monkeypatch.setattr(go_stream, "SHARDS_PER_CHUNK", 1)
    monkeypatch.setattr(stream_go, "HELD_OUT_SHARDS", 1)
    monkeypatch.setattr(go_fit, "WARM_UP_STEPS", 1)
    torch.manual_seed(0)
    start, work = tmp_path / "start.bin.gz", tmp_path / "work"
    start.write_bytes(export(Student(1, 32), "boyi-b1c32-s0"))

    def train(*more):
        options = [f"--start={start}", f"--work={work}", "--chunks=2", "--window=2", "--uses=1"]
        options += ["--from-scratch"] * symmetric
        stream_go.train(stream_go.read_options([str(BUILT_IN), *options, "--rate=1", *more]))

    def stop(*_):
        raise KeyboardInterrupt

    with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
        patch.setattr(go_stream.Stream, "delete_before", stop)
        train()
    with pytest.raises(DataError, match="give the same options"):
        train("--blocks=2")
    assert torch.load(work / "stretch.pt")["round"] == 1
    train()
    assert not list((work / "data").iterdir())
    batch = next(Positions([work / "held-out/000000.shard"]).in_order(50_000))
    files = (start, work / "network.bin.gz")
    before, after = (go_fit.losses(read_student(file), batch)["policy"] for file in files)
    assert after < 0.95 * before
    assert is_symmetric(read_student(work / "network.bin.gz")) == symmetric


def test_a_damaged_shard_is_named(shard, tmp_path):
    for data, cause in [(shard.read_bytes()[:-1], "cut short"), (b"text", "not a shard")]:
        (tmp_path / "bad.shard").write_bytes(data)
        with pytest.raises(DataError, match=cause):
            read_shard(tmp_path / "bad.shard")
