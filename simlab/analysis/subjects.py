"""Whom a question is about: a seat, a character, those who have a card, or the player of a solo level."""

from typing import NamedTuple

import polars as pl

from simlab.analysis.balance import side_total, with_margins
from simlab.analysis.cards import SEAT
from simlab.runs.stored import StoredRun

CARD, LEVEL = "card", "difficulty"


class Subject(NamedTuple):
    topic: str
    name: str

    def marked(self, run: StoredRun, games: range) -> pl.LazyFrame:
        """The rows of `players`, each with whether it is the subject's `own`."""
        players = with_leads(run, games)
        if self.topic == CARD:
            had = run.table("cards", games).filter(pl.col("card") == self.name, pl.col("taken") + pl.col("dealt") > 0)
            holders = had.select(*SEAT, own=True).unique()
            return players.join(holders, SEAT, "left").with_columns(pl.col("own").fill_null(False))
        return players.with_columns(own=self.topic == LEVEL or pl.col(self.topic).cast(pl.String) == self.name)

    def wins(self, run: StoredRun, games: range) -> pl.LazyFrame:
        return self.marked(run, games).filter("own").with_columns(y="win")

    def leads(self, run: StoredRun, games: range) -> pl.LazyFrame:
        return self.marked(run, games).filter("own").with_columns(y="lead")


def with_leads(run: StoredRun, games: range) -> pl.LazyFrame:
    """The rows of `players`, with each side's `lead` in points a seat over its rivals' mean, or the solo opponent."""
    players = run.table("players", games)
    if run.solo:
        return with_margins(players, run, games).rename({"y": "lead"})
    return players.with_columns(lead=lead_on("score", run))


def lead_on(column: str, run: StoredRun, *within: str) -> pl.Expr:
    own, seats, size = pl.col(column).cast(pl.Int64), run.players + run.solo, run.players // run.sides
    return (seats * side_total(own, run, *within) / size - own.sum().over("game_id", *within)) / (seats - size)
