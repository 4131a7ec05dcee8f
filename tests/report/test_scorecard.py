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
from simlab.report.terminal import print_document
from simlab.runs.stored import open_run
from tests.report.planted import cast_of, planted, rolling, times_said, with_cards, won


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

    def run(taken, longest, by="losers"):
        scores = won(generator, [0.5, 0.5], 2000)
        events = {name: {"offered": 1, "taken": generator.random((2000, 2)) < 0.5} for name in "AB"}
        events["C"] = {"offered": 1, "taken": generator.random((2000, 2)) < taken * (scores == (by == "winners"))}
        played = with_cards(planted(scores), events)
        rounds = pl.when(pl.col("game_id") % 5 == 0).then(longest).otherwise(3)
        played.adding("rounds", played.frames["players"].select("game_id", "deal_id", "seat", "score", round=1))
        return readings(played.adding("games", played.frames["games"].with_columns(rounds=rounds)))

    assert [run(0.04, 9)[side] for side in ("Cards", "Length")] == ["a problem"] * 2
    assert [run(0.5, 4)[side] for side in ("Cards", "Length")] == ["fine"] * 2
    assert run(0.04, 4, "winners")["Cards"] == "unknown", "a card that wins is not dead, however seldom it is taken"


def test_the_largest_gap_is_the_one_that_was_planted_and_one_source_has_none():
    generator = np.random.default_rng(0)
    gold, land = generator.integers(0, 10, (2, 2000, 2))
    land[:, 0] += 2
    run = planted(gold + land, score_sources=["gold", "land"])
    run.adding("players", run.frames["players"].with_columns(score_gold=gold.ravel(), score_land=land.ravel()))
    (worst,) = (each for each in document_of(analyse(run)).sentences if each.problem)
    assert "Its largest lead over its rivals is in land" in worst.text and worst.command
    run.adding("players", run.frames["players"].with_columns(score_gold=0))
    assert "largest" not in document_of(analyse(run)).sentences[0].text


def test_a_run_fits_one_screen_and_opens_with_its_stand_ins_and_agrees_with_its_tables(capsys):
    run = planted(won(np.random.default_rng(0), [0.45, 0.35, 0.1, 0.1], 2000), values=3)
    run.manifest["config"]["stand_ins"] = ["a", "b"]
    print_document(document := document_of(analyse(run)))
    lines = capsys.readouterr().out.splitlines()
    assert sum(len(line) // 80 + 1 for line in lines) <= 38 and lines[2].startswith(
        "2 of the config's 3 values are stand-ins"
    )
    assert [line[:3] for line in lines].count("- S") == 3 and sum("Try:" in line for line in lines) == 1
    seats = document.sections[0]
    assert document.main_chart is seats.charts[0]
    for seat, rate, interval, *_ in seats.tables[0].rows:
        assert any(f"Seat {seat} " in each.text and f"{rate} ({interval})" in each.text for each in document.sentences)


@pytest.mark.parametrize(("odds", "reading"), [((1, 1, 1), "fine"), ((3, 2, 2), "a problem")])
def test_any_run_checks_its_dice(odds, reading):
    assert readings(rolling(np.random.default_rng(0), odds, games=2000))["Dice"] == reading


def test_three_problems_lead_and_no_command_comes_twice():
    said = opening([Sentence("Fine.", 9), *(Sentence(str(n), n, "simlab same", True) for n in range(5))])
    assert [each.text for each in said if each.problem] == ["4", "3", "2"] == [each.text for each in said[:3]]
    assert [each.command for each in said if each.command] == ["simlab same"]


def test_a_report_says_what_differs_from_the_shipped_config(simlab):
    assert "goal from 100 to 30" in simlab("run pig -s hold -n 20 --set goal=30 --no-report").out
    assert "unchanged" in simlab("run pig -s hold -n 20 --no-report").out


def test_the_value_that_differs_from_the_run_before_leads_and_a_report_lists_them_all(simlab):
    sets = " ".join(
        f"--set amounts.{card}=4" for card in ("basilica", "consul", "essedum", "legat", "mercator", "mercatus")
    )
    line = f"run roma -s random -n 4 -j 1 --no-report {sets} --set start.dealt=5"
    simlab(line)
    assert "own config: cards.forum.cost from 5 to 9," in simlab(f"{line} --set cards.forum.cost=9 -o reports/b").out
    assert "Changed since the run before, cards.forum.cost from 5 to 9;" in simlab("runs").out
    assert len(document_of(analyse(open_run("reports/b"))).sections[-1].tables[0].rows) == 8


def test_long_values_show_the_part_that_differs():
    was, now = words.was_and_now({when: f"{'a' * 90} {when} {'z' * 90}" for when in ("was", "now")})
    assert " was " in was and " now " in now and len(was) < 40


def test_an_interval_that_is_clear_of_zero_is_not_rounded_to_touch_it():
    assert words.shift(Finding("impact", "Fig", -0.1, -0.2, -0.0003, 9)) == "-10.0 (-20.00 to -0.03)"
    assert words.shift(Finding("impact", "Fig", -0.1, -0.2, 0.0003, 9)) == "-10.0 (-20.0 to +0.0)"
