"""`simlab challenge` and the challenges of training, on games whose truth is known."""

from dataclasses import replace
from itertools import permutations, product
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from simlab.analysis.challenge import known_lines, outcome
from simlab.analysis.findings import Estimate, changed
from simlab.bots import challenged, duel, ladder, store
from simlab.bots.loading import load_strategy
from simlab.bots.training import course, league, trainer
from simlab.engine.setup import set_up
from simlab.experiments import challenge
from simlab.runs.stored import StoredRun, open_run
from simlab.runs.workers import Workers
from tests.support import ROOT, setup_of, win_rate

VAULT = Path(__file__).with_name("games") / "vault"
AS_SHIPPED = {name: getattr(course, name) for name in ("GENERATIONS", "LEAST_CHECK", "CALIBRATION", "ALIKE_STEPS")}
QUOTA, LEAST_BUDGET = trainer.QUOTA, league.LEAST_BUDGET


@pytest.fixture
def brief_search(monkeypatch):
    monkeypatch.setattr(challenge, "GENERATIONS", 100)
    monkeypatch.setattr(league, "MEASURING", 0.05)


@pytest.fixture
def as_shipped(training_of, monkeypatch):
    training_of(0)
    monkeypatch.setattr(trainer, "QUOTA", QUOTA)
    monkeypatch.setattr(league, "LEAST_BUDGET", LEAST_BUDGET)
    for name, size in AS_SHIPPED.items():
        monkeypatch.setattr(course, name, size)


def best_of(found):
    return next(iter(found.found("challenge").values()))


def test_most_of_the_best_replys_gain_is_found_and_later_reports_say_so(simlab, brief_search):
    run = "run pig -s hold:at=12 -n 50 --no-report"
    assert "not been challenged: simlab challenge pig -p 2 -s hold:at=12" in simlab(run).out
    line = "challenge pig -s hold:at=12 -o out --json --no-report -n"
    found = simlab(line, 8000)
    exact = win_rate(setup_of("pig"), "optimal", "hold:at=12", 100_000) - 0.5
    assert 0.8 * exact < best_of(found)["estimate"] and best_of(found)["low"] < exact + 0.01
    assert {"seat 1", "seat 2", "roll the die", "hold", "any"} == set(found.found("challenge"))
    seats = pl.read_parquet(Path(found.found("challenge")["seat 2"]["run"], "players", "*.parquet"))
    assert set(seats.filter(strategy="challenger seat 2")["seat"]) == {2}
    game_id = found.found("example")["challenger"]["game_id"]
    assert "matches the stored result" in simlab("replay", best_of(found)["run"], game_id).out
    assert "different run" in simlab("run pig --no-report -o", best_of(found)["run"]).err
    assert f"The best of 5 challengers gained {100 * best_of(found)['estimate']:.0f} points" in simlab(run).out
    more = simlab(line, 8100)
    assert "Training" not in more.err and more.json["runs"] == found.json["runs"]


@pytest.mark.slow
def test_a_solo_challenger_tries_to_win_more(simlab, brief_search, training_of):
    training_of(100)
    found = simlab("challenge -s random -n 600 --json --no-report", ROOT / "tests/bots/games/orchard")
    assert best_of(found)["low"] > 0.1 and found.json["outcome"] == "better"
    assert simlab("report --no-report", best_of(found)["run"]).code == 0


@pytest.mark.slow
def test_no_gain_is_claimed_on_perfect_play(simlab, brief_search):
    found = simlab("challenge pig -s optimal -n 3000 --json")
    assert best_of(found)["low"] <= 0 and "outcome" not in found.json
    assert "None surely gains" in Path(found.json["report"]).read_text(encoding="utf-8")


@pytest.mark.slow
def test_no_gain_is_claimed_on_perfect_play_over_many_seeds(simlab, brief_search):
    lows = [best_of(simlab("challenge pig -s optimal --json --no-report --seed", seed))["low"] for seed in range(20)]
    assert sum(low > 0 for low in lows) <= 1


@pytest.mark.slow
def test_a_late_combination_is_found_and_named_from_bots_that_did_not_know_it(simlab, brief_search, monkeypatch):
    monkeypatch.setattr(league, "LEAST_BUDGET", 1)
    monkeypatch.setattr(store, "folder", Path.cwd)
    assert "challengers gained" in simlab("run -n 2 --no-report", VAULT).out
    monkeypatch.setattr(trainer, "QUOTA", QUOTA)
    found = simlab("challenge --set bonus=2 --no-train -n 600 --json --no-report", VAULT)
    assert best_of(found)["low"] > 0.2 and found.json["outcome"] == "dominant"
    marked = {name for name, each in found.found("challenge_habit").items() if each["marked"]}
    assert marked == {"Lock", "Key", "vault"} and Path(found.json["informed"]).exists()


@pytest.mark.slow
def test_training_learns_what_a_challenger_finds(simlab, monkeypatch):
    simlab("run -n 2 --no-report", VAULT)
    monkeypatch.setattr(league, "LEAST_BUDGET", 1)
    monkeypatch.setattr(trainer, "QUOTA", QUOTA)
    setup = setup_of(str(VAULT), sets=("bonus=2",))
    naive, lessons = ladder.panel_in(load_strategy("skilled", setup).bot), [trainer.Lesson(setup)]
    training = course.Course(lessons, 0, Workers(1))
    training.length = 100
    monkeypatch.setattr(league, "MEASURING", 0.05)
    once, twice = (league.hardened(league.Rounds(rounds, 1, 0), training, naive) for rounds in (1, 2))
    (before,), (after,) = (each.about.challenged.values() for each in (once, twice))
    assert once.digest == naive.digest and before["low"] > 0.2 and after["gain"] < league.ENOUGH


def test_a_challengers_gain_undoes_only_the_verdicts_that_it_could_overturn(simlab, monkeypatch):
    monkeypatch.setattr(store, "folder", Path.cwd)

    def verdict(gain):
        record = challenged.record_of(5, "any", (gain, gain - 0.005, gain + 0.005))
        challenged.keep(setup := setup_of("pig"), load_strategy("skilled", setup), record)
        found = simlab("run pig -n 60k --json --no-report")
        return found.found("seat")["1"]["verdict"], "simlab train pig" in str(found.json["warnings"])

    assert [verdict(0.001), verdict(0.04)] == [("high", False), ("undecided", True)]


@pytest.mark.parametrize(
    ("kind", "lasting", "rate", "marked", "named"),
    [
        ("route", (0.1, 0.08, 0.12), 0.25, True, "dominant"),
        ("route", (0.1, 0.08, 0.12), 0.25, False, "better"),
        ("character", (0.1, 0.08, 0.12), 0.2, True, "better"),
        ("character", (0.1, 0.08, 0.12), 0.4, True, "dominant"),
        ("route", (-0.01, -0.03, 0.01), 0.25, True, "answered"),
        ("route", (0.05, -0.05, 0.15), 0.25, True, "undecided"),
    ],
)
def test_a_line_is_dominant_only_if_it_still_wins(kind, lasting, rate, marked, named):
    first = changed("challenge", "x", Estimate(0.12, 0.1, 0.14, 1), 0.02, kind=kind)
    assert outcome(first, changed("", "x", Estimate(*lasting, 1), 0.02, value_low=rate), marked, 0.25, 0.02) == named


@pytest.mark.parametrize(
    ("more", "message"),
    [("-s hold -s random", "One bot"), ("--effort 0", "--effort must"), ("--effort nan", "--effort must")],
)
def test_bad_input_is_refused(simlab, more, message):
    refused = simlab(f"challenge pig {more}")
    assert refused.code == 2 and message in refused.err


def test_a_characters_challenger_sits_wherever_that_character_does():
    deals, ids = duel.in_role(setup_of("rome-and-roll", 2), duel.Role(character=3)), np.arange(48)
    assert ((deals.strategies_of(ids) == 0) == (deals.characters_of(ids) == 3)).all()


def test_a_line_that_the_bots_know_is_named_unless_a_challenger_holds_it_back(simlab):
    """Rome & Roll's stand-ins may change, so a plain run is given planted results."""
    path = Path(simlab("run rome-and-roll -p 4 -s random -n 240 --json --no-report").json["path"])
    run = open_run(path)
    name, source = run.manifest["characters"][0], run.facts["score_sources"][0]

    def planted(wins):
        class Planted(StoredRun):
            def table(self, *which):
                own = pl.col("character") == name
                return run.table(*which).with_columns((own * 500).alias(f"score_{source}"), win=own * wins)

        return Planted(**vars(run))

    (line,) = known_lines(planted(1.0), [planted(0.9)], 0.25, 0.02)
    assert (line.subject, line["sources"], line["least"]) == (name, [source], pytest.approx(0.9))
    assert not list(known_lines(planted(1.0), [planted(0.9), planted(0.25)], 0.25, 0.02))


@pytest.mark.parametrize("teams", [1, 2])
def test_one_strategy_takes_a_whole_side(simlab, teams):
    """Coins alone are 3 points a turn, and a random card is 1.2."""
    game = replace(setup_of(str(VAULT)).game, teams=teams)
    setup, workers = set_up(game, game.config(), 4), Workers(1)
    Path("coins.py").write_text('SCRIPT = "take Coin"')
    coins, random = (load_strategy(spec, setup) for spec in ("coins.py", "random"))
    assert duel.gains(setup, coins, random, 2000, 0, workers).points.mean() == pytest.approx(8 * 1.8, abs=0.6)
    blank = course.blank_panel(setup)
    search = league.League(setup, random, blank, 0, workers, 300)
    line = search._trained(search.entrants(), {teams - 1: 1.0})[teams - 1]
    assert line.name == f"team {teams}" and search._gains([line], 0.1)[0].points.mean() > 8


@pytest.mark.slow
def test_challenge_agrees_with_the_exact_best_reply_in_kuhn_poker(simlab, as_shipped):
    simlab("new kuhn --from kuhn-poker")
    found = simlab("challenge ./kuhn --effort 0.2 -n 50k --json --no-report")
    gains = best_replies(open_run(found.json["runs"][0]))
    # These take either seat. A lead is twice the chips won.
    chips = max(each["points"][0] for each in found.found("challenge", kind="route").values()) / 2
    assert chips == pytest.approx(np.mean(gains), abs=0.05)
    assert np.mean(gains) < 0.05


def best_replies(run):
    """By seat, the chips a hand that the best of all replies gains on a run's bot, from how often it bets or calls."""
    ranks = [card["name"] for card in run.facts["cards"]]
    hands = run.table("cards").filter(pl.col("dealt") > 0).select("game_id", "seat", "card")
    seen = {}
    for row in run.table("players").join(hands, ["game_id", "seat"]).collect().iter_rows(named=True):
        opening, facing = ("", "pb") if row["seat"] == 1 else ("p", "b")
        for history, pays, passes in ((opening, "bet_moves", "check_moves"), (facing, "call_moves", "fold_moves")):
            if row[pays] or row[passes]:
                seen.setdefault((history, ranks.index(row["card"])), []).append(row[pays])
    skilled = {key: np.mean(each) for key, each in seen.items()}

    def chips(odds, hands, history=""):
        sign = 1 if hands[0] > hands[1] else -1
        ends = {"pp": sign, "bb": 2 * sign, "pbb": 2 * sign, "bp": 1, "pbp": -1}
        if history in ends:
            return ends[history]
        pays = odds.get((history, hands[len(history) % 2]), 0.5)
        return pays * chips(odds, hands, history + "b") + (1 - pays) * chips(odds, hands, history + "p")

    def value(odds):
        return np.mean([chips(odds, hands) for hands in permutations(range(3), 2)])

    def gain(sign, own):
        keys = list(product(own, range(3)))
        replies = (skilled | dict(zip(keys, pure, strict=True)) for pure in product((0, 1), repeat=6))
        return float(max(sign * (value(each) - value(skilled)) for each in replies))

    return [gain(1, ("", "pb")), gain(-1, ("p", "b"))]
