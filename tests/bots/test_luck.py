"""Imagined luck against the exact odds of dice."""

import shutil
from collections import Counter
from itertools import product
from pathlib import Path

import pytest

from simlab.bots.luck import imagine
from simlab.engine.chance import draw
from simlab.engine.records import CHANCE, blank
from tests.support import ROOT, edited

THROWS = sorted(product(range(6), repeat=2))


def thrown(key, samples, *sources):
    luck, throws = blank(CHANCE), []
    for sample in range(samples):
        imagine(luck, key, sample, samples)
        throws.append(tuple(draw(luck, source, 6) for source in sources))
    return sorted(throws)


@pytest.mark.parametrize("source", [0, 1])
def test_six_samples_throw_each_face_once(source):
    assert all(thrown(key, 6, source) == [(face,) for face in range(6)] for key in range(20))


@pytest.mark.parametrize("sources", [(0, 0), (0, 1), (1, 2), (0, 2), (5, 5)])
def test_36_samples_throw_two_dice_every_way(sources):
    assert all(thrown(key, 36, *sources) == THROWS for key in range(20))


@pytest.mark.parametrize("sources", [(0, 1), (0, 3), (2, 7)])
@pytest.mark.parametrize("samples", [1, 6, 8])
def test_dice_from_two_sources_are_doubles_one_time_in_six(sources, samples):
    throws = Counter(one == two for key in range(1200) for one, two in thrown(key, samples, *sources))
    assert throws[True] / throws.total() == pytest.approx(1 / 6, abs=0.035)


@pytest.fixture
def doubles(simlab):
    """A sprint is 12 steps on doubles and else none, so 2 on average, where a walk is 3."""
    path = shutil.copytree(ROOT / "tests/own_games/released/race", Path("race")) / "game.py"
    edited(path, "1 + kit.draw(chance, DIE, SIDES)", "12 * (kit.draw(chance, 0, 6) == kit.draw(chance, 1, 6))")
    sources = 'chance=(kit.Source("red", "dice"), kit.Source("blue", "dice")),\n    build=build,'
    edited(path, "build=build,", sources)
    return "run race -p 2 -s skilled -s random --set walk=3 --set finish=60 -n 400 --no-report"


def test_the_planner_does_not_count_on_doubles(simlab, doubles):
    assert simlab(f"{doubles} --json").found("strategy")["skilled"]["low"] > 0.5
