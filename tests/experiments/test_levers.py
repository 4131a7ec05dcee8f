"""`explain`, and `tune` with no hint: planted causes, Pig's exact odds, and a game in which no value can matter."""

from pathlib import Path

import pytest

from simlab.experiments import screen
from simlab.experiments.levers import levers_of, name_of
from simlab.paths import TEMPLATES
from tests.games.pig.exact import first_seat_wins
from tests.support import setup_of

PIG = "pig -s hold --set goal=50 -j 1"


@pytest.mark.slow
def test_a_cause_planted_inside_an_effect_is_among_the_first_three_levers(simlab, monkeypatch):
    """The cause is in a row that is not the subject's own, so only the screen of every number can find it."""
    monkeypatch.setattr(screen, "MOST_CONFIGS", 60)
    monkeypatch.setattr(screen, "SHORTLIST", 8)
    outcome = simlab(
        "explain rome-and-roll character.mercatrix -p 2 --characters Legatus,Mercatrix -s greedy -n 100 -j 1 --json",
        *("--no-report", "--set", "advisors.cassian.basic=on turn: 1 coin"),
    )
    levers = outcome.found("lever")
    assert "advisors.cassian.basic.1" in list(levers)[:3] and levers["advisors.cassian.basic.1"]["down"] > 0
    assert outcome.json["screened"] > 300 and outcome.found("character")["Mercatrix"]["verdict"] == "low"
    assert outcome.found("source_gap")["coins"]["high"] < 0 and outcome.found("counter_gap")


def test_a_lever_has_its_exact_worth_and_the_typical_game_replays(simlab):
    outcome = simlab(f"explain {PIG} seat.1 --set head_start=20 -n 4000 --json")
    key, lever = next(iter(outcome.found("lever").items()))
    assert (key, [move["to"] for move in lever["moves"]]) == ("head_start", [16, 24])
    assert lever["estimate"] == lever["moves"][1]["estimate"] < 0 < lever["down"]
    for move in lever["moves"]:
        assert (
            move["low"]
            <= first_seat_wins(50, head_start=move["to"]) - first_seat_wins(50, head_start=20)
            <= move["high"]
        )
    assert outcome.found("lead")["1"]["opens"] == 1
    assert simlab("replay", outcome.json["runs"][0], outcome.found("example")["typical"]["game_id"]).code == 0


def test_levers_have_a_designers_names():
    names = {
        each.key: name_of(each, setup.base)
        for setup in map(setup_of, ("roma", "rome-and-roll"))
        for each in levers_of(setup)
        if ".start." in f".{each.key}"
    }
    assert (
        names["start.points.2"] == "seat 2's starting points"
        and names["characters.legatus.start.2"] == "Legatus's starting wood"
    )


def test_where_all_pick_at_once_no_value_is_said_to_move_a_seat(simlab):
    line = "seat.1 -p 2 -s random -n 100 -j 1 --no-report --seed"
    pages = [simlab("explain", TEMPLATES / "drafting", *line.split(), seed).out for seed in (0, 10, 20)]
    assert all("in the config surely moves it" in page and "no sure lead" in page for page in pages)


@pytest.mark.parametrize(
    ("line", "remedy"),
    [("pig seat", "seat.1"), ("pig character.Ann", "no characters"), ("roma card.Forun", "forum")],
)
def test_a_wrong_subject_is_refused_with_the_remedy(simlab, line, remedy):
    outcome = simlab(f"explain {line} -s random")
    assert outcome.code == 2 and remedy in outcome.err


def test_tune_finds_the_key_by_itself_and_the_exact_odds_agree(simlab):
    outcome = simlab(f"tune {PIG} --target seat.1=40% -n 4000 --json")
    values = {"goal": 50, "head_start": 0} | {each["key"]: each["now"] for each in outcome.json["changes"]}
    assert outcome.json["met"] and first_seat_wins(**values) == pytest.approx(0.4, abs=0.02)
    assert outcome.found("side_effect", fix=1)["rounds"]["estimate"] < 0
    assert f'"head_start" = {values["head_start"]}' in Path(outcome.json["config"]).read_text()


def test_tune_changes_nothing_that_is_on_target_and_owns_up_to_what_is_out_of_reach(simlab):
    met = simlab(f"tune {PIG} --target seat.1={first_seat_wins(50):.3f} -n 2000 --json --no-report").json
    assert met["met"] and met["changes"] == []
    assert "No trial met the target" in simlab(f"tune {PIG} --target seat.1=99% -n 500 --trials 6 --no-report").out


def test_tune_does_not_meet_a_target_by_cutting_the_game_short(simlab):
    """Only a head start of most of the goal, or a far lower goal, would do it."""
    outcome = simlab(f"tune {PIG} --target seat.1=15% -n 500 --trials 12 --json --no-report")
    rounds = [each for each in outcome.json["findings"] if each["topic"] == "side_effect" and each["of"] == "length"]
    assert outcome.json["harmful"] and all(each["value"] > 0.75 * each["base"] for each in rounds)


@pytest.mark.slow
def test_tunes_fixes_move_different_values_and_have_refitted_bots(simlab):
    found = simlab("tune roma -s greedy --target seat.1=58% -n 600 --tolerance 3 -j 1 --json --no-report").json
    keys = [change["key"] for fix in found["fixes"] for change in fix["changes"]]
    assert len(found["fixes"]) > 1 and len(set(keys)) == len(keys) and not found["warnings"]
    assert all(fix["met"] and Path(fix["bots"]).exists() for fix in found["fixes"])
