"""What a ban or a grant of a card did to those who could have had the card."""

from collections.abc import Mapping
from typing import Any

import polars as pl

from simlab.analysis.balance import subjects
from simlab.analysis.cards import OFFERED, SEAT
from simlab.analysis.findings import Finding, changed
from simlab.analysis.moments import Rows, paired_moments
from simlab.runs.stored import StoredRun

BARRED, GRANTED = "barred", "granted"
MISSED_OFFERS = 10
"""A card is someone's own if the others went without this many offers that they would have had at the same rate."""
Owners = Mapping[str, list[Any]]
"""The characters, or the seats, that alone can have a card."""


def worth(
    kind: str, name: str, how: str, base: StoredRun, treated: StoredRun, tolerance: float, family: int
) -> Finding:
    """Either way a positive figure says that the card helps.

    A ban does nothing in a game that never offers the card, so its effect over all games is divided by the share that
    do. Picking out those games instead would also pick by how they went.
    """
    is_card = (pl.col("kind") == kind) & (pl.col("card") == name) & OFFERED
    owners = _owners([base] if how == BARRED else [base, treated], is_card)
    without, with_it = (treated, base) if how == BARRED else (base, treated)
    detailed = base.facts["detail_games"]

    def offers(run: StoredRun, games: range) -> pl.LazyFrame:
        offered = base.table("cards", games).filter(is_card).select(*SEAT, n=1)
        return _treated(owners)(run, games).join(offered, SEAT, "left").with_columns(pl.col("n").fill_null(0))

    overall = paired_moments(without, with_it, "players", _treated({}))[()]
    own = paired_moments(without, with_it, "players", _treated(owners)).get((), overall)
    when_offered = paired_moments(without.first(detailed), with_it.first(detailed), "players", offers).get(())
    found = when_offered if how == BARRED and when_offered else own
    details = {
        "offered": when_offered.count / own.count * max(base.played / detailed, 1) if when_offered else 0.0,
        "owners": [f"Seat {each}" if of == "seat" else each for of, values in owners.items() for each in values],
        "overall": overall.difference().value,
    }
    return changed(
        "impact", name, found.difference(family), tolerance, kind=kind, how=how, evidence="causal", **details
    )


def _treated(owners: Owners) -> Rows:
    """The one seat of each game that a ban or a grant falls on, if it is an owner's."""
    wanted = [pl.col("treated"), *(pl.col(column).is_in(values) for column, values in owners.items())]
    return lambda run, games: run.table("players", games).filter(*wanted).with_columns(y="win")


def _owners(runs: list[StoredRun], is_card: pl.Expr) -> Owners:
    """Who sits where is settled before any card is seen, so it is safe to pick games by it."""
    seats = pl.concat(
        run.first(run.facts["detail_games"])
        .table("players")
        .select(*SEAT, "character")
        .join(run.table("cards").filter(is_card).select(*SEAT, met=1), SEAT, "left")
        for run in runs
    ).collect()
    owners = {}
    for column in (column for column in subjects(runs[0]) if column != "strategy"):
        counts = seats.group_by(column).agg(pl.col("met").sum(), pl.len()).sort(column).rows()
        have = [who for who, met, _ in counts if met]
        theirs = sum(size for _, met, size in counts if met)
        if have and sum(met for _, met, _ in counts) / theirs * (len(seats) - theirs) >= MISSED_OFFERS:
            owners[column] = have
    return owners
