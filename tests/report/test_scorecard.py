"""The scorecard and the worst problems, on planted truths and on null cases."""

import numpy as np
import polars as pl
import pytest

from simlab.analysis.findings import Finding
from simlab.analysis.result import analyse
from simlab.report import words
from simlab.report.blocks import Sentence
from simlab.report.document import document_of
from simlab.report.opening import opening
from tests.report.planted import cast_of, planted, times_said, with_cards, won


def readings(run):
    return {side: reading for side, reading, _ in document_of(analyse(run)).scorecard.rows}


@pytest.mark.parametrize(
    ("shares", "games", "reading"),
    [([0.6, 0.4], 3000, "a problem"), ([0.5, 0.5], 30_000, "fine"), ([0.52, 0.48], 60, "unknown")],
)
def test_seats_read_as_they_are_or_as_unknown(shares, games, reading):
    found = readings(planted(won(np.random.default_rng(0), shares, games)))
    assert found["Seats"] == reading and not {"Characters", "Cards", "Dice", "Solo"} & set(found)


def test_a_fair_game_seldom_has_a_problem():
    def card(generator):
        return readings(planted(won(generator, [0.5, 0.5], 300), cast=cast_of(300, 2))).values()

    assert times_said("a problem", card, 12) == 0


def test_a_dead_card_and_games_that_drag_are_problems():
    generator = np.random.default_rng(0)

    def run(taken, longest):
        events = {name: {"offered": 1, "taken": generator.random((2000, 2)) < 0.5} for name in "AB"}
        events["C"] = {"offered": 1, "taken": generator.random((2000, 2)) < taken}
        played = with_cards(planted(won(generator, [0.5, 0.5], 2000)), events)
        rounds = pl.when(pl.col("game_id") % 5 == 0).then(longest).otherwise(3)
        played.adding("rounds", played.frames["players"].select("game_id", "deal_id", "seat", "score", round=1))
        return readings(played.adding("games", played.frames["games"].with_columns(rounds=rounds)))

    assert [run(0.01, 9)[side] for side in ("Cards", "Length")] == ["a problem"] * 2
    assert [run(0.5, 4)[side] for side in ("Cards", "Length")] == ["fine"] * 2


def test_the_likely_cause_is_the_source_that_was_planted():
    generator = np.random.default_rng(0)
    gold, land = generator.integers(0, 10, (2, 2000, 2))
    land[:, 0] += 2
    run = planted(gold + land, score_sources=["gold", "land"])
    run.adding("players", run.frames["players"].with_columns(score_gold=gold.ravel(), score_land=land.ravel()))
    (worst,) = (each for each in document_of(analyse(run)).sentences if each.problem)
    assert "more victory points from land" in worst.text and worst.command


def test_three_problems_lead_and_no_command_comes_twice():
    said = opening([Sentence("Fine.", 9), *(Sentence(str(n), n, "simlab same", True) for n in range(5))])
    assert [each.text for each in said if each.problem] == ["4", "3", "2"] == [each.text for each in said[:3]]
    assert [each.command for each in said if each.command] == ["simlab same"]


def test_a_report_says_what_differs_from_the_shipped_config(simlab):
    assert "goal from 100 to 30" in simlab("run pig -s hold -n 20 --set goal=30 --no-report").out
    assert "unchanged" in simlab("run pig -s hold -n 20 --no-report").out


def test_an_interval_that_is_clear_of_zero_is_not_rounded_to_touch_it():
    assert words.shift(Finding("impact", "Fig", -0.1, -0.2, -0.0003, 9)) == "-10.0 (-20.00 to -0.03)"
    assert words.shift(Finding("impact", "Fig", -0.1, -0.2, 0.0003, 9)) == "-10.0 (-20.0 to +0.0)"
