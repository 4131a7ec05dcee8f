"""Other readings of the rules: `sensitivity` plays them, and reports quote the shipped measurements."""

import json
import runpy
from collections import Counter
from pathlib import Path

import pytest

from simlab.bots.training.course import Course
from simlab.config.rulings import other_readings
from simlab.games import find_game, shipped_names
from simlab.runs import rulings
from tests.support import ROOT

SOLO = "nova-roma -p 1 -s greedy -j 1 --no-report"
SCRIPT = runpy.run_path(str(ROOT / "benchmarks" / "rulings.py"))
RULED = [name for name in shipped_names() if other_readings(find_game(name).config())]


@pytest.mark.parametrize("name", RULED)
def test_every_ruling_has_another_reading_that_the_config_accepts(name):
    game = find_game(name)
    readings = other_readings(game.config())
    assert {f"rulings.{key}" for key, _ in game.config().settings.rulings} <= {each.key for each in readings}
    for reading in readings:
        assert reading not in other_readings(game.config(assignments=[str(reading)]))


def test_sensitivity_finds_a_readings_true_effect_and_none_in_another_modes(simlab):
    found = simlab(f"sensitivity {SOLO} -n 50 --scenarios 10 --json").found("ruling")
    base, other = (
        simlab(f"run {SOLO} -n 400 --json {more}").found("difficulty")["normal"]["estimate"]
        for more in ("", "--set rulings.solo_full_scoring=false")
    )
    printed = found["rulings.solo_full_scoring"]
    assert (printed["reading"], printed["verdict"]) == ("false", "down")
    assert printed["estimate"] == pytest.approx(other - base)
    assert (found["rulings.fp_vp_needs_claim"]["idle"], found["rulings.fp_vp_needs_claim"]["verdict"]) == (True, "same")


def test_readings_and_their_base_are_played_by_the_same_bots_and_an_idle_one_stays_idle(
    simlab, training_of, monkeypatch
):
    training_of(8)
    monkeypatch.setattr(Course, "follow", lambda self, start: self._finish(self._learn(start, 1.0)))
    outcome = simlab(f"sensitivity {SOLO} -n 10 --scenarios 10 --json -o out")
    assert outcome.found("ruling")["rulings.fp_vp_needs_claim"]["idle"]
    manifests = [json.loads(path.read_bytes()) for path in Path("out").glob("*/run.json")]
    specs = Counter(each["strategies"][0]["spec"] for each in manifests if each["games"] == 80)
    trained = [count for spec, count in specs.items() if "net=" in spec]
    assert trained == [1 + len(outcome.found("ruling", idle=False))]


def test_rulings_are_tried_where_no_stand_in_is_left(simlab, tmp_path):
    (tmp_path / "box.toml").write_text(f"confirmed = {json.dumps(sorted(find_game('roma').config().stand_ins))}")
    outcome = simlab("sensitivity roma -c box.toml -s random -n 40 -j 1")
    assert "rulings.mercatus_source=opponent" in outcome.out and "too few to say" in outcome.out
    assert "Seat 1 " in outcome.out or "Seat 2 " in outcome.out
    assert "survive" not in outcome.out and "hangs on" not in outcome.out


@pytest.fixture
def planted(tmp_path, monkeypatch):
    """Measurements for Nova Roma's solo game: one large, one sure but small, and one large but unsure."""
    (_, setup, _) = next(mode for mode in SCRIPT["modes"](find_game("nova-roma")) if mode[0] == "solo at normal")
    shared = {"topic": "ruling", "n": 9, "verdict": None, "reading": "x", "players": 1, "strategy": "s", "idle": False}
    shared |= {"of": "difficulty", "on": "normal", "value": 0.5}
    figures = {"large": (-0.2, -0.25, -0.15), "small": (0.01, 0.005, 0.015), "unsure": (0.05, -0.01, 0.11)}
    effects = [
        shared | dict(zip(("estimate", "low", "high"), figure, strict=True)) | {"subject": name}
        for name, figure in figures.items()
    ]
    (tmp_path / "planted.json").write_text(json.dumps([{"mode": rulings.mode_of(setup), "effects": effects}]))
    monkeypatch.setattr(rulings, "file_of", lambda game: tmp_path / "planted.json")


def test_a_report_names_just_the_rulings_that_move_its_headline_beyond_the_tolerance(simlab, planted):
    said = " ".join(simlab(f"run {SOLO} -n 20").out.split())
    assert "large=x moves the win rate at normal from 70.0% to 50.0%" in said
    assert "small=x" not in said and "unsure=x" not in said
    assert simlab(f"run {SOLO} -n 20 --tolerance 25 --json").json["rulings"] == []


@pytest.mark.parametrize("other", ["--set solo.lead_points=6", "-p 2"])
def test_measurements_are_not_quoted_for_another_config_or_for_a_game_with_rivals(simlab, planted, other):
    assert simlab(f"run {SOLO} -n 20 --json {other}").json["rulings"] == []


def test_another_level_quotes_the_measured_one_by_its_name(simlab, planted):
    assert [each["on"] for each in simlab(f"run {SOLO} -n 20 --json --difficulty hard").json["rulings"]] == ["normal"]


@pytest.mark.parametrize("name", RULED)
def test_the_shipped_measurements_are_of_todays_rules_and_config_and_are_on_the_page(name):
    game, remedy = find_game(name), f"Run python benchmarks/rulings.py {name}"
    measured = json.loads(rulings.file_of(game).read_bytes())
    stored = [(each["mode"], {(one["subject"], one["reading"]) for one in each["effects"]}) for each in measured]
    main, every = (
        [(rulings.mode_of(setup), set(readings)) for _, setup, readings in SCRIPT["modes"](game, every)]
        for every in (False, True)
    )
    assert stored in (main, every), remedy
    assert SCRIPT["page_text"](game, measured) in (ROOT / "docs" / "games" / f"{name}.md").read_text("utf-8"), remedy
