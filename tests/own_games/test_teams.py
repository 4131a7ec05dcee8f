"""Teams, a co-operative table, declared winners and the opponent's sources, against exact odds."""

import io
from pathlib import Path

import polars as pl
import pytest

# Each seat rolls one die, and seat 1 adds `edge`. The opponent scores 1, and the power of all its cards.
GAME = """
from typing import Annotated, Any
from simlab import kit
from simlab.engine.records import DECLARED
from simlab.kit import Chance, Moves, Scores, kernel

class Settings(kit.Model):
    edge: int = kit.Field(0, ge=0, le=9)
    lowest_wins: int = kit.Field(0, ge=0, le=1)

class Threat(kit.Model):
    name: str
    power: int = kit.Field(ge=0, le=9)

STATE = kit.state_record(kit.log_record(4), pips=kit.array(kit.I16, 4))
COMPONENTS = kit.record(edge=kit.I16, lowest_wins=kit.I16, power=kit.I16)
State, Components = Annotated[Any, STATE], Annotated[Any, COMPONENTS]

def build(config, players, level):
    components = kit.blank(COMPONENTS)
    components.edge, components.lowest_wins = config.settings.edge, config.settings.lowest_wins
    components.power = sum(row.power for row in config.tables["threats"])
    return components

@kernel
def setup(state: State, components: Components, chance: Chance) -> None:
    pass

@kernel
def legal_moves(state: State, components: Components, moves: Moves) -> None:
    kit.offer(moves, 0)
    kit.offer(moves, 1)

@kernel
def apply(state: State, components: Components, move: int, chance: Chance) -> None:
    state.pips[state.to_move] = 1 + kit.draw(chance, 0, 6)
    state.to_move += 1
    if state.to_move == state.players:
        state.to_move, state.end = kit.OVER, 1

@kernel
def score(state: State, components: Components, scores: Scores) -> None:
    for seat in range(state.players):
        scores.points[seat, 0] = state.pips[seat] + components.edge * (seat == 0)
    scores.bot, scores.bot_points[0], scores.bot_points[1] = 1 + components.power, 1, components.power
    if components.lowest_wins:
        scores.winners = DECLARED | (state.pips[0] < state.pips[1]) | (state.pips[1] < state.pips[0]) << 1

TABLES = {"threats": kit.Table(Threat, 9), %s}
GAME = kit.Game(
    name="rolls", title="Rolls", schema=kit.Schema(Settings, TABLES), state=STATE, build=build, counts_rounds=False, %s
)
"""
TOGETHER = 'players=range(2, 5), teams=1, solo_bot="the storm", bot_sources=("base", "threats"), bot_cards="threats"'
QUICK = "-s random -j 1 -n 4000"


def write(fields, levels=False):
    Path("rolls/config").mkdir(parents=True)
    Path("rolls/game.py").write_text(GAME % ('"levels": kit.Table(kit.Level, 9)' * levels, fields))
    Path("rolls/config/threats.csv").write_text("name,power\nGale,1\nGust,1\nCalm,0\n")
    if levels:
        Path("rolls/config/levels.csv").write_text("name,changes\neasy,edge=2\nhard,\n")


def covers(finding, truth):
    return finding["low"] <= truth <= finding["high"]


def test_teams_are_judged_and_named_as_teams(simlab):
    write("players=range(2, 5, 2), teams=2")
    assert simlab("check rolls").code == 0
    even, run = simlab(f"run rolls {QUICK} --json --no-report"), simlab(f"run rolls {QUICK} --set edge=2 -o ahead")
    assert not even.found("seat") and all(covers(each, 0.5) for each in even.found("team").values())
    assert [(each["expected"], each["n"]) for each in even.found("team").values()] == [(0.5, 4000)] * 2
    assert "Team 1 has an advantage" in run.out and "neither end_turn nor end_round" in run.out
    assert "with team 2." in simlab("replay ahead 0").out
    assert "Team 1" in simlab(f"compare rolls {QUICK} --variant edge=2 --no-report").out
    explained = simlab(f"explain rolls team.1 {QUICK} --set edge=2 --json")
    scores = pl.read_parquet(Path(explained.json["runs"][0], "players/*.parquet"))
    scores = scores.group_by("team").agg(pl.col("score").mean()).sort("team")
    assert explained.found("lead")["1"]["estimate"] == pytest.approx(scores["score"][0] - scores["score"][1])
    tuned = simlab(f"tune rolls {QUICK} --set edge=2 --target teams --vary edge=0..5 --json").json
    assert tuned["changes"] == [{"key": "edge", "was": 2, "now": 0}]
    duel = simlab(f"tournament rolls {QUICK} -s random:mistakes=0.5 -p 4 --json").found("strategy")
    assert all(covers(each, 0.5) for each in duel.values())


def test_player_counts_must_divide_by_the_teams(simlab):
    write("players=range(2, 5), teams=2")
    assert "divide by its teams" in simlab("check rolls").err


def test_declared_winners_overrule_the_points_and_games_that_nobody_wins_lower_the_even_share(simlab):
    write("players=range(2, 3)")
    assert simlab("check rolls --set lowest_wins=1").code == 0
    outcome = simlab("run rolls -s random -j 1 -n 20000 --set lowest_wins=1 --json")
    for seat in outcome.found("seat").values():
        assert seat["verdict"] == "fair" and seat["expected"] == pytest.approx(15 / 36, abs=0.005)
    assert outcome.found("overruled")["games"]["estimate"] == 1 and outcome.found("tie")["shared"]["estimate"] == 0
    assert "winning margin" not in Path(outcome.json["path"], "report.html").read_text().lower()


def test_a_co_operative_table_plays_against_the_game_at_every_count(simlab, monkeypatch):
    write(TOGETHER, levels=True)
    assert simlab("check rolls").code == 0
    run = simlab(f"run rolls {QUICK} -p 2 --difficulty hard -o hard --json")
    (level,) = run.found("difficulty").values()
    assert covers(level, 21 / 36) and level["n"] == 4000 and not run.found("seat")
    assert covers(run.found("margin")["hard"], 0.5) and not run.found("overruled")
    assert run.found("margin")["hard"]["ties"] == pytest.approx(5 / 36, abs=0.02)
    games = pl.read_parquet("hard/games/*.parquet").select("bot_score", "bot_score_base", "bot_score_threats")
    assert games.unique().rows() == [(3, 1, 2)]
    assert "The score to beat was 3 a player." in simlab("replay hard 0").out
    changed = simlab(f"compare rolls {QUICK} -p 2 --variant threats.calm.power=1 --json")
    assert changed.found("bot_source")["threats"]["estimate"] == 1
    assert covers(changed.found("difficulty")["hard"], (10 - 21) / 36)
    explained = simlab("explain rolls difficulty.hard -s random -j 1 -n 400 -p 2 --json")
    assert explained.found("lever")["threats.gale.power"]["estimate"] == pytest.approx((10 - 21) / 36, abs=0.08)
    assert "rivals" in simlab(f"tournament rolls {QUICK} -s random:mistakes=0.5").err
    monkeypatch.setattr("sys.stdin", io.StringIO("1\n"))
    assert "a player. Your team " in simlab("play rolls -p 2 -s random").out


@pytest.mark.parametrize("levels", [{"easy": 30 / 36, "hard": 21 / 36}, {"standard": 21 / 36}])
def test_difficulty_measures_each_level_and_each_kind_of_the_opponents_cards(simlab, levels):
    write(TOGETHER, levels=len(levels) > 1)
    outcome = simlab(f"difficulty rolls {QUICK} -p 2 --cards --json")
    assert outcome.found("difficulty").keys() == levels.keys()
    assert all(covers(each, levels[name]) for name, each in outcome.found("difficulty").items())
    cards = outcome.found("bot_card")
    assert list(cards) == ["Gale", "Calm"] and covers(cards["Gale"], 9 / 36) and cards["Calm"]["estimate"] == 0
    assert outcome.found("bot_source")["threats"]["estimate"] == 2
    level = list(levels)[-1]
    tuned = simlab(f"tune rolls {QUICK} -p 2 --target difficulty.{level}=83% --vary edge=0..5 --json").json
    assert tuned["met"] and tuned["changes"][0]["now"] in (2, "edge=2")
