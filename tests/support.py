"""Helpers for tests of rules and strategies."""

import os
import re
from functools import cache
from pathlib import Path

import numpy as np
import polars as pl

from simlab.bots.loading import load_strategy
from simlab.engine.chance import TABLE, draw
from simlab.engine.deals import Deals
from simlab.engine.kernels import pack, unpack
from simlab.engine.records import OVER, SCORES, blank, copy_of
from simlab.engine.setup import set_up
from simlab.engine.table import GameTable
from simlab.games import find_game
from simlab.runs.parts import TABLES

ROOT = Path(__file__).parents[1]


@cache
def setup_of(name, players=None, sets=(), difficulty=None):
    game = find_game(name)
    return set_up(game, game.config(assignments=sets), players, difficulty)


def play_games(setup, specs, games, seed=0, **table):
    return GameTable(setup, [load_strategy(spec, setup) for spec in specs], seed, **table).play(np.arange(games))


def win_rate(setup, spec, rival, games):
    """The first strategy's share of the wins, over every seating."""
    matches = play_games(setup, [spec, rival], games).matches
    return matches["win"][:, : setup.players][matches["strategy"][:, : setup.players] == 0].mean()


class Position:
    """A game just set up, to be arranged by hand and played on through the real, compiled moves."""

    def __init__(self, name, players=None, sets=(), difficulty=None, characters=(), game_id=0, conditions=None):
        self.setup = setup_of(name, players, tuple(sets), difficulty)
        cast = tuple(map(self.setup.characters.index, characters)) or tuple(range(len(self.setup.characters)))
        deals = Deals(self.setup.players, characters=cast, fixed_characters=True)
        self.table = GameTable(self.setup, [load_strategy("random", self.setup)], deals=deals, conditions=conditions)
        self.batch = self.table.deal([game_id])
        self.state, self.components = self.batch.states[0], self.table.components
        self.chance = self.batch.matches[0].chance[TABLE]
        self.rules = self.setup.game.module("rules")

    def legal(self, kind=None):
        """The legal moves as (kind, a, b, c), or those of one kind as (a, b, c)."""
        moves = [unpack(move) for move in self.table.legal_moves(self.state)]
        return moves if kind is None else [move[1:] for move in moves if move[0] == kind]

    def can(self, kind, a=0, b=0, c=0):
        return (kind, a, b, c) in self.legal()

    def play(self, kind, a=0, b=0, c=0):
        assert self.can(kind, a, b, c), f"{(kind, a, b, c)} is not among {self.legal()}"
        self.rules.apply(self.state, self.components, pack(int(kind), int(a), int(b), int(c)), self.chance)

    def play_forced(self):
        """Play on until somebody has a choice or the game is over."""
        while self.state.to_move != OVER and len(moves := self.legal()) == 1:
            self.play(*moves[0])

    def play_at_random(self, moves=1):
        self.table.advance(self.batch, moves)

    def rig(self, source, sides, *values):
        """Wind a chance stream on until its next draws from range(sides) are `values`."""
        while True:
            trial = copy_of(self.chance)
            if all(draw(trial, source, sides) == value for value in values):
                return
            draw(self.chance, source, sides)

    def scores(self):
        scores = blank(SCORES)
        self.rules.score(self.state, self.components, scores)
        return scores

    def points(self, seat=0):
        return dict(zip(self.setup.game.score_sources, self.scores().points[seat].tolist(), strict=False))


def code_blocks(page, language):
    """The fenced examples of one page of the manual."""
    return re.findall(rf"^```{language}\n(.*?)^```", (ROOT / "docs" / page).read_text(encoding="utf-8"), re.M | re.S)


def edited(path, old, new):
    """Returns the line of the edit."""
    text = path.read_text()
    path.write_text(text.replace(old, new, 1))
    return text[: text.index(old)].count("\n") + 1


def in_a_process():
    """Keywords for `subprocess` by which a child finds this checkout from any folder."""
    return {"env": os.environ | {"PYTHONPATH": str(ROOT)}, "text": True}


def stored_rows(folder):
    """Every table of a run, sorted."""
    found = {path.name: pl.read_parquet(path / "*.parquet") for path in Path(folder).iterdir() if path.name in TABLES}
    return {name: frame.sort(frame.columns).rows() for name, frame in found.items()}
