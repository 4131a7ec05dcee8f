"""Runs whose rows are drawn from a known truth, and never played, so that a claim can be tried hundreds of times."""

from dataclasses import dataclass, field
from itertools import permutations
from pathlib import Path

import numpy as np
import polars as pl

from simlab.analysis.findings import TOLERANCE
from simlab.analysis.result import Result
from simlab.runs.format import FORMAT_VERSION
from simlab.runs.parts import Part
from simlab.runs.stored import StoredRun

EVENTS = ("offered", "dealt", "taken", "used")


@dataclass(frozen=True)
class Planted(StoredRun):
    frames: dict = field(default_factory=dict)

    def table(self, name, games=None):
        games = games or range(self.wanted)
        return self.frames[name].lazy().filter(pl.col("game_id").is_between(games.start, games.stop, closed="left"))

    def adding(self, table, frame):
        self.frames[table] = frame
        self.parts[0].checksums[table] = 0
        return self


def planted(scores, bot=None, cast=None, strategies=("greedy",), level=None, seed=0, seconds=1e-3, **facts):
    """`scores` is by game and seat, `cast` the characters' names likewise. With `bot`, the game is solo."""
    scores = np.asarray(scores).reshape(len(scores), -1)
    games, players = scores.shape
    best = scores == scores.max(axis=1, keepdims=True)
    wins = best / best.sum(axis=1, keepdims=True) if bot is None else 1.0 * (scores > bot)
    ids, characters = np.arange(games), sorted(set(np.ravel(cast).tolist())) if cast is not None else []
    seated = np.array(strategies)[(ids[:, None] + np.arange(players)) % len(strategies)]
    frames = {
        "games": pl.DataFrame({"game_id": ids, "deal_id": ids}).with_columns(
            rounds=3, decisions=9, end=pl.lit("finished"), bot_score=bot or 0
        ),
        "players": pl.DataFrame(
            {
                "game_id": ids.repeat(players),
                "deal_id": ids.repeat(players),
                "seat": np.tile(np.arange(players) + 1, games),
                "character": np.ravel(cast) if characters else [None] * scores.size,
                "strategy": seated.ravel(),
                "score": scores.ravel(),
                "score_points": scores.ravel(),
                "tiebreak": 0,
                "rank": 1 + (scores[:, None, :] > scores[:, :, None]).sum(axis=2).ravel(),
                "win": wins.ravel(),
            }
        ),
    }
    usual = {
        **{"title": "Planted", "credit": "", "solo_bot": "the bot", "target": None, "dial": None, "dice": None},
        **{"score_sources": ["points"], "cards": [], "characters": characters, "values": 1, "edited": False},
        **{"unmodelled": [], "doubts": []},
        **{"looks": 1, "games_per_deal": 1, "games_per_block": 1, "detail_games": games},
    }
    manifest = {
        "format_version": FORMAT_VERSION,
        **{"game": "planted", "players": players, "difficulty": level, "seed": seed, "label": "", "games": games},
        **{"simlab_version": "0", "rules_version": 1, "rules_source": "", "terms": {}, "facts": usual | facts},
        **{"characters": characters, "fixed_seats": False, "fixed_characters": False},
        "strategies": [{"name": name, "spec": name, "source": ""} for name in strategies],
        "config": {"stand_ins": [], "settings": {}, "maps": {}, "tables": {}, "keys": {}},
    }
    parts = [Part(range(games), dict.fromkeys(frames, 0), seconds)]
    return Planted(Path("planted"), manifest, parts, [], games, frames)


def won(generator, shares, games):
    """Scores by which each seat wins its share of the games."""
    return np.eye(len(shares), dtype=int)[generator.choice(len(shares), games, p=shares)]


def solo(generator, margin, games, level="normal", strategy="greedy", spread=10, **more):
    """Margins that are normal about `margin`, and whole."""
    scores = 100 + np.ceil(generator.normal(margin, spread, games)).astype(int)
    return planted(scores, bot=100, level=level, strategies=[strategy], **more)


def result_of(command, runs, findings, **details):
    return Result(command, Path("planted"), list(runs), list(findings), TOLERANCE, details)


def said(sections):
    """Every sentence and every chart's title, a line each."""
    return "\n".join(
        line
        for each in sections
        for line in (*(one.text for one in each.sentences), *(one.title for one in each.charts))
    )


def times_said(words, make, trials=40):
    """In how many of the trials, each on a seed of its own, the text that `make` gives has the words."""
    return sum(words in make(np.random.default_rng(seed)) for seed in range(trials))


def cast_of(games, players):
    """Every order of three characters in turn."""
    return np.resize(list(permutations(["Ann", "Bo", "Cy"], players)), (games, players))


def with_cards(run, events, passive=(), unseen=()):
    """`events` is by card and event: whether it happened, by game and seat."""
    seats, shape = run.frames["players"].select("game_id", "deal_id", "seat", "win"), (run.wanted, run.players)
    rows = [
        seats.with_columns(
            kind=pl.lit("card"),
            card=pl.lit(name),
            **{event: np.broadcast_to(own.get(event, 0), shape).ravel().astype(int) for event in EVENTS},
        )
        for name, own in events.items()
    ]
    listed = [{"name": name, "kind": "card", "passive": name in passive} for name in (*events, *unseen)]
    run.manifest["facts"]["cards"] = listed
    return run.adding("cards", pl.concat(rows).filter(pl.sum_horizontal(EVENTS) > 0))


def rolling(generator, odds=(1, 1, 1), build=0.5, games=200):
    """A die of three faces. A face that is kept goes on building or on trade."""
    rolls = generator.multinomial(12, np.divide(odds, sum(odds)), games)
    keeps = generator.binomial(rolls, 0.5)
    builds, ids = generator.binomial(keeps, build), np.arange(games).repeat(3)
    counts = {"rolled": rolls, "kept": keeps, "for_build": builds, "for_trade": keeps - builds}
    frame = pl.DataFrame({"game_id": ids, "deal_id": ids, "die": "die", "face": list("xyz") * games})
    faces = [{"name": name, "icons": []} for name in "xyz"]
    facts = {"dice": [{"name": "die", "faces": faces}], "fates": ["kept"], "uses": ["build", "trade"]}
    run = planted(won(generator, (0.5, 0.5), games), dice=facts)
    return run.adding("dice", frame.with_columns(**{name: each.ravel() for name, each in counts.items()}))
