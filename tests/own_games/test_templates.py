"""The games of `simlab new`, against what is known of each."""

import inspect
import itertools
import runpy
from collections import Counter
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl
import pytest

import simlab as api
from simlab import kit
from simlab.bots import store
from simlab.bots.loading import load_strategy
from simlab.checks.conformance import check_play
from simlab.cli.new import STARTS
from simlab.engine.chance import TABLE, rekey
from simlab.engine.records import CHANCE, blank, copy_of
from simlab.paths import TEMPLATES
from tests.support import Position, play_games, setup_of, win_rate

DECKS, KUHN, DRAFT, BOX = (str(TEMPLATES / each) for each in ("deck-builder", "kuhn-poker", "drafting", "shut-the-box"))


@pytest.mark.parametrize("template", STARTS)
def test_a_new_game_passes_its_own_tests(simlab, tmp_path, template):
    assert simlab("new mine --from", template).code == 0
    for name, test in runpy.run_path("mine/test_game.py").items():
        if name.startswith("test_"):
            test(*[tmp_path] * len(inspect.signature(test).parameters))
    check_play(setup_of(str(TEMPLATES / template)), games=1)


@pytest.mark.parametrize("name", ["race", "Roma", "...", "other --from chess"])
def test_new_overwrites_nothing_and_hides_no_game(simlab, name):
    simlab("new race")
    Path("race/game.py").write_text("mine")
    assert simlab(f"new {name}").code == 2 and Path("race/game.py").read_text() == "mine"
    assert [each.name for each in Path().iterdir()] == ["race"]


@cache
def shut_the_box(tiles=frozenset(range(1, 10))):
    """The chance of shutting them all by perfect play."""
    sets = [set(each) for size in range(1, 5) for each in itertools.combinations(tiles, size)]
    rolls = Counter(map(sum, itertools.product(range(1, 7), repeat=2)))
    best = {roll: max((shut_the_box(tiles - each) for each in sets if sum(each) == roll), default=0) for roll in rolls}
    return sum(rolls[roll] * best[roll] for roll in rolls) / 36 if tiles else 1.0


def test_shut_the_box_offers_just_the_sets_that_make_the_roll():
    def ways(shut, owed):
        game = kit.Trial(BOX)
        game.set(owed=owed, is_shut=[tile in shut for tile in range(10)])
        tiles = [int(move.split()[1]) for move in game.moves if move != "pass"]
        rests = {tile: ways({*shut, *range(tile, 10)}, owed - tile) if tile < owed else [()] for tile in tiles}
        return [(tile, *rest) for tile in tiles for rest in rests[tile]]

    for shut, roll in [((), 7), ((2, 5), 12), ((1, 2, 3, 9), 9)]:
        tiles = [tile for tile in range(9, 0, -1) if tile not in shut]
        sets = [each for size in range(1, 5) for each in itertools.combinations(tiles, size) if sum(each) == roll]
        assert sorted(ways(shut, roll)) == sorted(sets)


@pytest.mark.slow
def test_skilled_shuts_the_box_nearly_as_often_as_perfect_play(simlab, training_of):
    training_of(120)
    simlab("new box --from shut-the-box")
    wins = simlab("run box -n 200k --json --no-report").found("difficulty")["shut"]
    assert shut_the_box() == pytest.approx(0.071432, abs=1e-6)
    assert wins["estimate"] > 0.065 and wins["low"] < shut_the_box()


def test_at_random_the_first_seat_of_kuhn_poker_nets_an_eighth():
    chips = play_games(setup_of(KUHN), ["random"], 100_000).matches["scores"]["points"][:, :2, 0]
    assert chips[:, 0].mean() == pytest.approx(1 / 8, abs=0.015) and not chips.sum(axis=1).any()


@pytest.mark.parametrize(("name", "moves"), [(KUHN, 1), (DRAFT, 2), (DECKS, 61)], ids=["kuhn", "draft", "decks"])
def test_what_a_bot_sees_keeps_its_own_cards_and_no_trace_of_the_hidden_ones(name, moves):
    position = Position(name)
    position.play_at_random(moves)
    state, seat = position.state, position.state.to_move

    def view(truth, key):
        rekey(chance := blank(CHANCE), key, 0, TABLE)
        position.rules.redeal(seen := copy_of(truth), position.components, seat, chance)
        return seen

    others = [view(state, key) for key in range(20)]
    assert len({each.hand.tobytes() for each in others}) > 1
    assert all(each.hand[seat].tobytes() == state.hand[seat].tobytes() for each in others)
    assert {view(each, 99).tobytes() for each in others} == {view(state, 99).tobytes()}


def test_smithy_against_big_money_is_as_in_pyminion():
    matches = play_games(setup_of(DECKS), ["smithy", "big-money"], 40_000).matches
    for seat, shares in enumerate([(0.48, 0.30, 0.21), (0.66, 0.23, 0.11)]):
        wins = matches["win"][matches["strategy"][:, seat] == 0, seat]
        assert [np.mean(wins == each) for each in (1, 0.5, 0)] == pytest.approx(shares, abs=0.015)


def test_big_money_alone_buys_four_provinces_in_its_known_time(tmp_path):
    run = api.run(DECKS, games=20_000, players=1, strategies="big-money", out=tmp_path)
    assert run.table("games").select(pl.col("rounds").mean()).collect().item() == pytest.approx(16.79, abs=0.05)


@pytest.mark.slow
def test_skilled_learns_from_nothing_to_beat_smithy(simlab, training_of):
    training_of(120)
    assert simlab("train -p 2 --fresh -o net.npz", DECKS).code == 0
    assert win_rate(setup_of(DECKS), "net.npz", "smithy", 400) > 0.6


@pytest.mark.parametrize(
    ("script", "cause"),
    [("buy Gould", "buy Gold"), ("buy Gold if coin > 3", "coins"), ("buy Gold if coins > lots", "coins >= 4")],
)
def test_a_mistake_in_a_script_is_named(simlab, script, cause):
    Path("mine.py").write_text(f"SCRIPT = {script!r}")
    outcome = simlab("run -n 2 -s mine.py", DECKS)
    assert outcome.code == 2 and cause in outcome.err, outcome.err


@pytest.mark.parametrize(("zone", "trusted"), [("hand", True), ("deck", False)])
def test_a_script_is_shown_the_true_position_only_if_it_tests_nothing_hidden(tmp_path, zone, trusted):
    (tmp_path / "mine.py").write_text(f"SCRIPT = 'buy Gold if {zone} Gold < 2'")
    assert load_strategy(str(tmp_path / "mine.py"), setup_of(DECKS)).trusted == trusted


@pytest.mark.slow
@pytest.mark.parametrize(
    ("template", "least", "best"),
    [("five-dice", 235, 245.87), ("memory", -12.9, -12.393), ("hex-tiles", 150, 307), ("co-op", 15, 25)],
)
def test_bots_trained_at_first_use_come_near_the_known_best(tmp_path, monkeypatch, template, least, best):
    monkeypatch.undo()
    monkeypatch.setattr(store, "folder", lambda: tmp_path / "store")
    run = api.run(str(TEMPLATES / template), games=10_000, out=tmp_path / "run")
    mean, error = run.table("players").select(pl.mean("score"), error=pl.std("score") / 100).collect().row(0)
    print(template, mean)
    assert least <= mean <= best + 3 * error
