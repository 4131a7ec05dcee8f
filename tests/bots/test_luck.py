"""Imagined luck against the exact odds of dice."""

import json
import shutil
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from simlab.bots.luck import imagine, imagine_one_stream
from simlab.engine.chance import TABLE, draw
from simlab.engine.records import CHANCE, blank
from tests.support import ROOT, Position, edited, stored_rows

THROWS = sorted(product(range(6), repeat=2))


def thrown(start, key, samples, *sources):
    luck, throws = blank(CHANCE), []
    for sample in range(samples):
        start(luck, key, sample, samples)
        throws.append(tuple(draw(luck, source, 6) for source in sources))
    return sorted(throws)


@pytest.mark.parametrize("start", [imagine, imagine_one_stream])
@pytest.mark.parametrize("source", [0, 1])
def test_six_samples_throw_each_face_once(start, source):
    assert all(thrown(start, key, 6, source) == [(face,) for face in range(6)] for key in range(20))


@pytest.mark.parametrize("sources", [(0, 0), (0, 1), (1, 2), (0, 2), (5, 5)])
def test_36_samples_throw_two_dice_every_way(sources):
    assert all(thrown(imagine, key, 36, *sources) == THROWS for key in range(20))


@pytest.mark.parametrize("sources", [(0, 1), (0, 3), (2, 7)])
@pytest.mark.parametrize("samples", [1, 6, 8])
def test_dice_from_two_sources_are_doubles_one_time_in_six(sources, samples):
    throws = Counter(one == two for key in range(1200) for one, two in thrown(imagine, key, samples, *sources))
    assert throws[True] / throws.total() == pytest.approx(1 / 6, abs=0.035)


@pytest.mark.parametrize("game", ["pig", "roma"])
def test_no_shipped_move_that_greedy_averages_draws_on_two_sources(game):
    for game_id in range(30):
        position = Position(game, game_id=game_id)
        while not position.batch.over:
            before, chosen = position.batch.matches[0].chance[TABLE].stream.copy(), len(position.legal()) > 1
            position.play_at_random()
            assert not chosen or (position.batch.matches[0].chance[TABLE].stream != before).sum() <= 1


@pytest.fixture
def doubles(simlab):
    """A sprint is 12 steps on doubles and else none, so 2 on average, where a walk is 3."""
    path = shutil.copytree(ROOT / "tests/own_games/released/race", Path("race")) / "game.py"
    edited(path, "1 + kit.draw(chance, DIE, SIDES)", "12 * (kit.draw(chance, 0, 6) == kit.draw(chance, 1, 6))")
    sources = 'chance=(kit.Source("red", "dice"), kit.Source("blue", "dice")),\n    build=build,'
    edited(path, "build=build,", sources)
    return "run race -p 2 -s greedy -s random --set walk=3 --set finish=60 -n 400 --no-report"


def test_greedy_does_not_count_on_doubles(simlab, doubles):
    assert simlab(f"{doubles} --json").found("strategy")["greedy"]["low"] > 0.5


def test_a_run_stored_when_it_did_replays_and_goes_on_so(simlab, doubles, monkeypatch):
    with monkeypatch.context() as released:
        released.setattr("simlab.bots.judge.draws_apart", lambda game: False)
        assert simlab(f"{doubles} -o old --json").found("strategy")["greedy"]["high"] < 0.5
        simlab(f"{doubles} -n 500 -o longer")
    assert "This matches" in simlab("replay old 1").out
    assert simlab(f"{doubles} -n 500 -o old").code == 0 and stored_rows("old") == stored_rows("longer")
    assert json.loads(Path("old/run.json").read_text())["games"] == 500
