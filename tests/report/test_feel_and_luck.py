"""Feel, games worth reading and luck, against slow obvious counts and games whose luck is known."""

from collections import defaultdict
from itertools import pairwise
from pathlib import Path

import numpy as np
import polars as pl
import pytest

from simlab.analysis.findings import Finding
from simlab.analysis.tiers import reading
from simlab.runs import stored


def rows(table):
    return pl.read_parquet(f"out/{table}/*.parquet").rows(named=True)


@pytest.mark.parametrize("mode", ["rome-and-roll -p 3", "rome-and-roll -p 1", "pig --set round_cap=12"])
def test_feel_and_examples_match_a_plain_count(simlab, monkeypatch, mode):
    monkeypatch.setattr(stored, "SLICE_GAMES", 70)
    monkeypatch.setattr(stored, "DETAIL_SLICE_GAMES", 110)
    outcome = simlab(f"run {mode} -n 300 -o out --json --no-report")
    games, wins = rows("games"), {(row["game_id"], row["seat"]): row["win"] for row in rows("players")}
    scores = defaultdict(lambda: defaultdict(dict))
    for row in rows("rounds"):
        scores[row["game_id"]][row["round"]][row["seat"]] = row["score"]
    changes, margins, blow_outs, trailing = [], [], [], []
    for game, rounds in scores.items():
        tops = [[seat for seat in at if at[seat] == max(at.values())] for at in rounds.values()]
        changes.append(sum(a != b for a, b in pairwise(top for top in tops if len(top) == 1)))
        best, second = sorted(rounds[len(rounds)].values(), reverse=True)[:2]
        margins.append(best - second)
        blow_outs.append(3 * (best - second) >= max(best, 9))
        trailing += [
            (number, number == len(rounds) // 2, max(at.values()) - score, wins[game, seat])
            for number, at in rounds.items()
            for seat, score in at.items()
            if number < len(rounds) and score < max(at.values()) and (game, seat) in wins
        ]
    assert outcome.found("lead_changes")["game"]["estimate"] == pytest.approx(np.mean(changes))
    assert outcome.found("win_margin")["points"]["estimate"] == pytest.approx(np.mean(margins))
    assert outcome.found("blow_out")["games"]["estimate"] == pytest.approx(np.mean(blow_outs))
    assert outcome.found("tie")["points"]["estimate"] == pytest.approx(np.mean(np.array(margins) == 0))
    if "bot_score" not in games[0]:
        shared = {game for (game, _), win in wins.items() if 0 < win < 1}
        assert outcome.found("tie")["shared"]["estimate"] == pytest.approx(len(shared) / len(games))
    halves = [(game, rounds.get(len(rounds) // 2, {})) for game, rounds in scores.items()]
    leading = [
        wins[game, seat]
        for game, at in halves
        for seat in at
        if at[seat] == max(at.values()) > min(at.values()) and (game, seat) in wins
    ]
    assert outcome.found("front_runner")["halfway"]["estimate"] == pytest.approx(np.mean(leading))
    assert outcome.found("comeback")["halfway"]["expected"] == pytest.approx(np.mean(list(wins.values())))
    halfway, *cells = [each for each in outcome.json["findings"] if each["topic"] == "comeback"]
    assert halfway["estimate"] == pytest.approx(np.mean([win for _, half, _, win in trailing if half])) and cells
    for cell in cells:
        low, high = cell["deficit"]
        own = [win for number, _, gap, win in trailing if number == cell["round"] and low <= gap <= (high or gap)]
        assert (cell["estimate"], cell["n"]) == pytest.approx((np.mean(own), len(own)))
    lengths, shown = [game["rounds"] for game in games], outcome.found("example")
    assert outcome.found("length_tail")["90%"]["estimate"] == sorted(lengths)[269]
    assert margins[shown["closest"]["game_id"]] == min(margins)
    assert margins[shown["most lopsided"]["game_id"]] == max(margins)
    assert lengths[shown["longest"]["game_id"]] == max(lengths)
    if "cap" in mode:
        assert games[shown["capped"]["game_id"]]["end"] == "capped"
    if "bot_score" in games[0]:
        assert outcome.found("bot_spread")["50%"]["estimate"] == sorted(game["bot_score"] for game in games)[149]


LOTTERY = """
from typing import Annotated, Any
from simlab import kit
from simlab.kit import Chance, Moves, Scores, kernel

class Settings(kit.Model):
    setup: int = 0
    dice: int = 0
    decks: int = 0
    choice: int = 0
    both: int = 0
    strong: int = 0

STATE = kit.state_record(kit.log_record(2), points=kit.I16)
COMPONENTS = kit.record(**dict.fromkeys(Settings.model_fields, kit.I16))
State, Components = Annotated[Any, STATE], Annotated[Any, COMPONENTS]

def build(config, players, level):
    components = kit.blank(COMPONENTS)
    for key, value in config.settings:
        components[key] = value
    return components

@kernel
def setup(state: State, c: Components, chance: Chance) -> None:
    first, die, card = 2 * kit.draw(chance, 0, 2) - 1, 2 * kit.draw(chance, 1, 2) - 1, 2 * kit.draw(chance, 2, 2) - 1
    state.points = c.setup * first + c.dice * die + c.decks * card + c.both * die * card
    state.points += c.strong * (state.character[0] - state.character[1])

@kernel
def legal_moves(state: State, c: Components, moves: Moves) -> None:
    kit.offer(moves, 0)
    kit.offer(moves, 1)

@kernel
def apply(state: State, c: Components, move: int, chance: Chance) -> None:
    state.points += c.choice * (2 * move - 1)
    state.to_move, state.end = kit.OVER, 1

@kernel
def score(state: State, c: Components, scores: Scores) -> None:
    scores.points[0, 0] = state.points

GAME = kit.Game(
    name="lottery", title="Lottery", players=range(2, 3), schema=kit.Schema(Settings), state=STATE, build=build,
    chance=tuple(kit.Source(kind, kind) for kind in ("setup", "dice", "decks")), characters=lambda config: ["A", "B"],
)
"""


@pytest.mark.parametrize(
    ("weights", "shares"),
    [
        ("choice", (0, 0, 0, 1, 0)),  # no luck: a random bot's move decides
        ("dice", (0, 1, 0, 0, 1)),
        ("strong", (1, 0, 0, 0, 1)),  # whoever is dealt character B wins
        ("both", (0, 0, 0, 1, 1)),  # all luck, yet no one source says anything
        ("setup dice decks", (0.25, 0.25, 0.25, 0.25, 1)),  # the majority of three coins
        ("dice decks choice", (0, 0.25, 0.25, 0.5, 0.5)),  # the same, but a bot tosses one of them
    ],
)
def test_luck_is_shared_out_as_it_is_known_to_be(simlab, weights, shares):
    Path("lottery").mkdir()
    Path("lottery/game.py").write_text(LOTTERY)
    changes = " ".join(f"--set {key}=1" for key in weights.split())
    found = simlab(
        f"study lottery -n 8000 -s greedy:mistakes=1 -s random -s mcts:iterations=2 {changes} --json --no-report"
    )
    kinds = dict(zip(("setup", "dice", "decks", "remainder", "all"), shares, strict=True))
    for kind, share in (kinds | {"play": 1 - kinds["all"], "together": kinds["all"] - sum(shares[:3])}).items():
        each = (found.found("luck") | found.found("luck_total"))[kind]
        assert each["low"] - 1e-9 <= share <= each["high"] + 1e-9 and each["high"] - each["low"] < 0.15, each


@pytest.mark.parametrize(
    ("claim", "low", "high", "verdict", "reads"),
    [
        ("high", 0.28, 0.4, "high", "confirmed"),
        ("high", 0.2, 0.4, "undecided", "too few games"),
        ("high", 0.15, 0.26, "undecided", "contradicted"),
        ("low", 0.24, 0.26, "fair", "contradicted"),
        ("fair", 0.2, 0.26, "undecided", "too few games"),
        ("fair", 0.1, 0.22, "low", "contradicted"),
    ],
)
def test_a_tier_contradicts_a_verdict_only_by_ruling_it_out(claim, low, high, verdict, reads):
    tier = Finding("seat", "1", (low + high) / 2, low, high, 100, verdict, {"expected": 0.25})
    assert reading(Finding("seat", "1", 0, 0, 0, 0, claim), tier, 0.02) == reads
