"""compare, sweep, tune, impact and sensitivity, against Pig's exact odds and planted cards."""

from pathlib import Path

import polars as pl
import pytest

from simlab.analysis.moments import normal_quantile
from simlab.engine.deals import CROSSED
from simlab.engine.game import Card
from simlab.experiments import precision
from simlab.experiments.impact import chosen_cards
from simlab.runs.stored import open_run
from tests.games.pig.exact import first_seat_wins

PIG = "pig -s hold --set goal=50 --json"
QUIET = f"{PIG} --no-report"


def covers(finding, truth):
    return finding["low"] <= truth <= finding["high"]


def test_compare_finds_the_exact_worth_of_a_head_start_and_pairing_saves_variance(simlab):
    outcome = simlab(f"compare {PIG} --variant head_start=10 -n 40000")
    seat = outcome.found("seat", variant="head_start=10")["1"]
    assert covers(seat, first_seat_wins(50, head_start=10) - first_seat_wins(50))
    assert seat["verdict"] == "down" and seat["variance_saved"] > 0.5
    assert outcome.json["variants"] == {"head_start=10": [{"key": "head_start", "was": 0, "now": 10}]}
    assert "the same deals, which removed" in Path(outcome.json["report"]).read_text(encoding="utf-8")


def test_a_variant_equal_to_the_base_differs_by_exactly_zero_and_one_that_never_disagreed_does_not(simlab):
    Path("same.toml").write_text("goal = 50\n")
    outcome = simlab(f"compare {QUIET} --variant same.toml --variant round_cap=999 -n 500")
    assert {
        (each["estimate"], each["low"], each["high"])
        for each in outcome.json["findings"]
        if each["variant"] == "same.toml"
    } == {(0, 0, 0)}
    unlike = outcome.found("seat", variant="round_cap=999")["1"]
    assert unlike["low"] < unlike["estimate"] == 0 < unlike["high"]


def test_a_change_that_only_reshuffles_the_luck_seldom_reads_as_real(simlab):
    """Moving the Forum to the end of the table changes which card each draw gives, and nothing else."""
    Path("gone.toml").write_text("cards.forum.remove = true\n")
    Path("cards.csv").write_text("name,kind,copies,cost,defence\nforum,building,6,5,5\n")
    simlab("run roma -s random -n 1 -c gone.toml -c cards.csv -o moved --no-report")
    seats = [
        simlab(f"compare roma -s random -n 200 --seed {seed} --variant moved --json --no-report").found("seat")["1"]
        for seed in range(40)
    ]
    assert sum(not covers(each, 0) for each in seats) <= 4
    assert len({each["estimate"] for each in seats}) > 10


def test_retraining_trains_both_arms_together_several_times(simlab, training_of):
    training_of(20)
    line = "compare pig --set goal=200 --variant head_start=40 -n 1000 --json --no-report"
    refitted = simlab(f"{line} --retrain --retrain-seeds 2 --retrain-games 2000 -o out")
    kept = [path.name for path in Path("out").glob("*/networks/*.npz")]
    assert (len(kept), len(set(kept))) == (4, 2) and "not learnt" not in str(refitted.json["warnings"])
    seat = refitted.found("seat")["1"]
    assert seat["n"] == 2000 and seat["estimate"] < -0.05


@pytest.mark.parametrize(("seed", "paired"), [(0, True), (1, False)])
def test_two_stored_runs_show_their_changed_values_and_findings(simlab, seed, paired):
    simlab(f"run {QUIET} -n 20000 -o old")
    simlab(f"run {QUIET} -n 20000 -o new --set head_start=5 --seed {seed}")
    outcome = simlab("compare old new --json")
    seat = outcome.found("seat")["1"]
    assert outcome.json["paired"] == paired == (seat["variance_saved"] > 0.5)
    assert {"key": "head_start", "was": 0, "now": 5} in outcome.json["variants"]["new"]
    assert (
        covers(seat, first_seat_wins(50, head_start=5) - first_seat_wins(50)) and seat["was"] == "high" != seat["now"]
    )


def test_a_sweep_follows_the_exact_curve_and_finds_where_it_crosses(simlab):
    outcome = simlab(f"sweep {PIG} --vary head_start=0,3..5,9,12 -n 30000")
    rates = [each for each in outcome.json["findings"] if each["topic"] == "seat" and each["subject"] == "1"]
    assert len(rates) == 6 and all(
        covers(each, first_seat_wins(50, head_start=int(each["at"]["head_start"]))) for each in rates
    )
    even = next(start for start in range(50) if first_seat_wins(50, head_start=start) < 0.5)
    assert outcome.found("crossing")["1"]["estimate"] == pytest.approx(even - 0.5, abs=1.5)


def test_a_sweep_takes_two_keys_and_the_player_count(simlab):
    outcome = simlab(
        "sweep rome-and-roll -s random --vary players=1..3 --vary levels.normal.seals=[1,2],[9,10] -n 24 --json"
    )
    assert len({tuple(each["at"].values()) for each in outcome.json["findings"]}) == 6
    assert outcome.found("difficulty") and "3" in outcome.found("seat")


def test_tune_finds_the_head_start_that_evens_the_seats_and_writes_a_config(simlab):
    outcome = simlab(f"tune {PIG} --vary head_start=0..20 --target seat.1=0.5 -n 20000 --tolerance 1 --trials 15")
    (change,) = outcome.json["changes"]
    assert first_seat_wins(50, head_start=change["now"]) == pytest.approx(0.5, abs=0.01)
    assert outcome.json["met"] and outcome.json["seed"] != 0
    assert simlab("show pig --json -c", outcome.json["config"]).json["keys"][1]["value"] == change["now"]


def test_tune_puts_back_a_change_that_is_not_needed(simlab):
    outcome = simlab(f"tune {QUIET} --vary head_start=4..5 --vary round_cap=200..900 --target seats -n 1000 --trials 4")
    assert [each["key"] for each in outcome.json["changes"]] == ["head_start"], "every trial moved round_cap from 1000"


def test_tune_gives_the_nearest_setting_when_the_target_is_out_of_reach(simlab):
    outcome = simlab(f"tune {QUIET} --vary head_start=0..3 --target seat.1=20% -n 5000")
    assert not outcome.json["met"] and outcome.json["changes"][0]["now"] == 3


def test_tune_within_ranges_keeps_the_games_length(simlab):
    """The first seat's edge is large in a race to 10, which is a far shorter game than one to 50."""
    outcome = simlab(f"tune {QUIET} --vary goal=10..50 --target seat.1=62% -n 3000 --trials 8").json
    assert outcome["harmful"] and not outcome["met"] and all(each["now"] >= 38 for each in outcome["changes"])


def test_tune_keeps_a_levels_thresholds_in_order(simlab):
    vary = "--vary levels.hard.seals.1=1..16 --vary levels.hard.seals.2=1..16"
    outcome = simlab(
        f"tune rome-and-roll {vary} --target difficulty.hard=0 -s greedy -n 200 --trials 5 --json --no-report"
    )
    keys = simlab("show rome-and-roll --json -c", outcome.json["config"]).json["keys"]
    (seals,) = (each["value"] for each in keys if each["key"] == "levels.hard.seals")
    assert seals == sorted(seals) != [9, 12, 14, 15]


def test_impact_finds_a_planted_strong_card_and_a_planted_blank_one(simlab):
    sets = [
        "--set",
        "advisors.cassian.basic=on turn: 1 coin",
        "--set",
        "advisors.donatus.basic=",
        "--set",
        "advisors.donatus.advanced=",
        "--set",
        "advisors.donatus.points=0",
    ]
    line = "impact rome-and-roll -p 2 -s greedy --characters Legatus,Patricia --cards Cassian,Donatus -n 2400 --json"
    outcome = simlab(line, *sets)
    barred = outcome.found("impact", how="barred")
    assert barred["Cassian"]["verdict"] == "up" and outcome.found("impact", how="granted")["Cassian"]["low"] > 0
    assert barred["Donatus"]["low"] <= 0 and list(barred) == ["Cassian", "Donatus"]
    assert outcome.found("card")["Cassian"]["evidence"] == "correlation"
    assert barred["Cassian"]["owners"] == ["Legatus"]
    assert barred["Cassian"]["estimate"] == pytest.approx(2 * barred["Cassian"]["overall"])


def test_a_crossed_arm_of_impact_bars_the_seat_that_it_marks_and_replays(simlab):
    arm = simlab("impact rome-and-roll -p 3 -s random --cards Tax -n 72 --json --no-report").json["runs"][1]
    run = open_run(arm)
    taxed = run.table("cards").filter(card="Tax").join(run.table("players"), ["game_id", "seat"])
    assert dict(taxed.group_by("treated").agg(pl.col("taken").sum() > 0).collect().rows()) == {True: False, False: True}
    assert run.manifest["terms"]["treats"] == CROSSED and simlab("replay", arm, 71).code == 0


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("veni, vidi,Ides", ["Veni, Vidi", "Ides"]),
        ("Veni,Vidi, ides,", ["Veni", "Vidi", "Ides"]),
        ("omen", ["Veni, Vidi", "Ides"]),
    ],
)
def test_impact_takes_a_card_with_a_comma_in_its_name(text, names):
    every = [Card(0, "Veni", "deed"), Card(1, "Vidi", "deed"), Card(2, "Veni, Vidi", "omen"), Card(3, "Ides", "omen")]
    assert [card.name for card in chosen_cards(every, text)] == names


def test_sensitivity_names_the_stand_in_that_matters(simlab):
    Path("guesses.toml").write_text('stand_in = ["head_start", "round_cap"]\nhead_start = 25\n')
    outcome = simlab(f"sensitivity {PIG} -c guesses.toml -n 1000 --scenarios 30")
    influences = outcome.found("influence")
    assert [key for key, each in influences.items() if each["sure"]] == ["head_start"] and "round_cap" in influences
    assert outcome.found("survival")["2"]["verdict"] == "survives"
    assert "no stand-in" in simlab("sensitivity pig").out


def test_sensitivity_perturbs_a_whole_stand_in_set_into_valid_configs(simlab):
    outcome = simlab("sensitivity rome-and-roll -s random -n 24 --scenarios 10 --json --no-report")
    readings = [each for each in outcome.json["findings"] if each["topic"] == "ruling" and not each["idle"]]
    assert len(outcome.json["runs"]) == 11 + len(readings) and len(outcome.found("influence")) > 30


@pytest.mark.parametrize(
    "line",
    [
        f"run {QUIET}",
        f"compare {QUIET} --variant head_start=5",
        "difficulty rome-and-roll -s random --difficulty easy --json --no-report",
    ],
)
def test_precision_stops_at_the_same_count_for_any_jobs(simlab, line):
    one, two = (simlab(f"{line} --precision 2 -j {jobs} -o j{jobs}") for jobs in (1, 2))
    headline = next(each for each in one.json["findings"] if each["topic"] in ("seat", "difficulty"))
    assert (headline["high"] - headline["low"]) / 2 <= 0.02 and one.json["findings"] == two.json["findings"]


def test_precision_plays_on_past_its_forecast_and_says_so_if_it_still_falls_short(simlab, monkeypatch):
    """A forecast of a sixteenth of the games stands for whatever makes games less precise than it reckons."""
    monkeypatch.setattr(precision, "normal_quantile", lambda family: normal_quantile(family) / 4)
    reached = simlab(f"run {QUIET} --precision 2 -o reached")
    seat = reached.found("seat")["1"]
    assert seat["high"] - seat["low"] <= 0.04 and not reached.json["warnings"]
    monkeypatch.setattr(precision, "MOST_SHARE", 2)
    assert "stopped short of --precision 2" in simlab(f"run {QUIET} --precision 2 -o short").json["warnings"][-1]


def test_stopping_early_pays_for_its_looks(simlab):
    early = simlab(f"run {QUIET} --precision 2 -o early")
    fixed = simlab(f"run {QUIET} -n {early.json['games']} -o fixed").found("seat")["1"]
    assert early.found("seat")["1"]["low"] < fixed["low"]
    assert simlab("report early --json --no-report").json["findings"] == early.json["findings"]
