"""KaTrain's own engine class and bots, without a display, on the program that GTP_GO names."""

import os
import tempfile
import time
from pathlib import Path

import pytest

# Kivy and KaTrain read these when they are imported, and write to the home folder.
HOME = tempfile.TemporaryDirectory()
os.environ.update(HOME=HOME.name, KIVY_NO_ARGS="1", KIVY_NO_CONSOLELOG="1", KIVY_NO_FILELOG="1")

from katrain.core.ai import generate_ai_move  # noqa: E402
from katrain.core.base_katrain import KaTrainBase  # noqa: E402
from katrain.core.constants import OUTPUT_ERROR, OUTPUT_INFO, OUTPUT_KATAGO_STDERR  # noqa: E402
from katrain.core.engine import KataGoEngine  # noqa: E402
from katrain.core.game import Game, KaTrainSGF  # noqa: E402

SMALL_NETWORK = str(Path(__file__).parents[2] / "gtp-go/data/network.bin.gz")
RECORD = "(;GM[1]SZ[9]KM[6.5]RU[Japanese];B[cg];W[gc];B[gf];W[cd];B[ee];W[dc])"
BOTS = "default antimirror handicap jigo scoreloss policy simple p:weighted p:pick p:local p:rank"
PATIENCE = 120  # only there to turn a hang into a failure


class KaTrain(KaTrainBase):
    """Keeps what the window would show in red."""

    def __init__(self):
        self.errors = []
        super().__init__(force_package_config=True)

    def log(self, message, level=OUTPUT_INFO):
        if level == OUTPUT_ERROR or (level == OUTPUT_KATAGO_STDERR and "error" in message.lower()):
            self.errors.append(message)


@pytest.fixture
def start():
    """Starts the engine with KaTrain's own config, but for these keys, and loads a record."""
    engines = []

    def start(record=RECORD, **keys):
        katrain = KaTrain()
        changes = {"katago": os.environ["GTP_GO"], "model": SMALL_NETWORK, "max_visits": 30}
        changes |= {"max_time": PATIENCE, "allow_recovery": False}
        engines.append(KataGoEngine(katrain, katrain.config("engine") | changes | keys))
        game = Game(katrain, engines[-1], move_tree=KaTrainSGF.parse_sgf(record))
        wait_until(lambda: all(node.analysis_complete for node in game.root.nodes_in_tree))
        return katrain, game

    yield start
    for engine in engines:
        engine.shutdown()


def wait_until(holds):
    deadline = time.monotonic() + PATIENCE
    while not holds():
        assert time.monotonic() < deadline
        time.sleep(0.02)


@pytest.mark.parametrize(
    ("record", "points"), [(RECORD, 81), ("(;SZ[7:5]HA[2]AB[bb][fd]RU[NZ];W[dc];B[];W[cc])", 35)]
)
def test_every_node_of_a_loaded_game_is_analysed(start, record, points):
    katrain, game = start(record)
    for node in game.root.nodes_in_tree:
        assert node.root_visits == 30 and 0 <= node.winrate <= 1 and node.candidate_moves
        assert (len(node.ownership), len(node.policy)) == (points, points + 1)
    assert katrain.errors == []


def test_katrains_own_network_is_run(start):
    model = KaTrain().config("engine/model")
    katrain, game = start("(;SZ[9]KM[40])", model=model, max_visits=3)
    assert game.root.score < -20 and katrain.errors == []


def test_each_bot_makes_a_move(start):
    katrain, game = start()
    game.redo(99)
    for depth, bot in enumerate(BOTS.split(), start=7):
        _, node = generate_ai_move(game, f"ai:{bot}", katrain.config(f"ai/ai:{bot}"))
        assert node.depth == depth
    assert katrain.errors == []


def test_pondering_goes_on_until_it_is_stopped(start):
    katrain, game = start()
    game.analyze_extra("ponder")
    wait_until(lambda: game.root.root_visits > 100)
    game.engines["B"].stop_pondering()
    wait_until(game.engines["B"].is_idle)
    assert katrain.errors == []
