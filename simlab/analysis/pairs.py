"""Cards that are worth more together than apart. The scale is victory points, as win rates do not add up."""

from collections.abc import Mapping, Sequence

import polars as pl

from simlab.analysis.cards import CARD, SEAT
from simlab.analysis.findings import Finding, described
from simlab.analysis.moments import moments
from simlab.analysis.subjects import with_leads
from simlab.engine.game import Card
from simlab.runs.stored import StoredRun

LEAST_GAIN = 0.1
"""In victory points. A granted card leaves the deck, and that alone moves the worth of the others a little."""


def likeliest(base: StoredRun, granted: Mapping[Card, StoredRun], cards: Sequence[Card]) -> list[tuple[Card, Card]]:
    """Pairs of a granted card and another, by how surely the other then does more for the lead. It is only a guess."""
    named, scores = {(card.kind, card.name): card for card in cards}, []
    base = base.first(base.facts["detail_games"])
    before = _credits(base)
    for first, run in granted.items():
        both = pl.concat([_credits(run.first(base.played)), before.with_columns(-pl.col("credit"))])
        gains = both.group_by("game_id", *CARD).agg(pl.col("credit").sum())
        sureness = pl.col("credit").sum() / ((pl.col("credit") ** 2).sum() + 1).sqrt()
        for kind, name, score in gains.group_by(CARD).agg(sureness).iter_rows():
            if named.get((kind, name), first) != first and score > 0:
                scores.append((-round(score, 6), first, named[kind, name]))
    found: dict[frozenset[Card], tuple[Card, Card]] = {}
    for _, first, second in sorted(scores):
        found.setdefault(frozenset((first, second)), (first, second))
    return list(found.values())


def _credits(run: StoredRun) -> pl.DataFrame:
    """Each card that the treated seat took, with that seat's lead beyond the usual."""
    leads = with_leads(run, range(run.wanted)).filter("treated")
    seats = leads.select(*SEAT, credit=pl.col("lead") - pl.col("lead").mean().over("character"))
    return run.table("cards").filter(pl.col("taken") > 0).join(seats, SEAT).select("game_id", *CARD, "credit").collect()


def together(first: str, second: str, arms: Sequence[StoredRun], family: int) -> Finding:
    """How much more it is worth to be allowed `second` for a seat that starts with `first`.

    The arms play the same deals: with both, with the first alone, with the second alone, and with neither.
    """

    def contrast(_: StoredRun, games: range) -> pl.LazyFrame:
        return pl.concat(
            with_leads(run, games).filter("treated").select("deal_id", y=sign * pl.col("lead"), n=1 / len(arms))
            for sign, run in zip((1, -1, -1, 1), arms, strict=True)
        )

    gain = moments(arms[0], "players", contrast)[()].average(family)
    return described(
        "card_pair", f"{first} + {second}", gain, cards=[first, second], sure=gain.low > LEAST_GAIN, evidence="causal"
    )
