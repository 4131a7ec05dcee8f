"""Cards, tiles and actions: how often each was offered, taken and used, and what it was worth."""

import statistics
from collections.abc import Iterator

import polars as pl

from simlab.analysis.balance import WINS
from simlab.analysis.findings import Finding, changed, described, judged
from simlab.analysis.moments import Key, Moments, Rows, moments, split_moments
from simlab.runs.stored import Run

CARD = ("kind", "card")
DEAD_SHARE = 0.2
"""A card is dead if it is taken, or used, less than this share as often as is usual for its kind."""
DOMINANT_LIFT = 0.05
"""A card is dominant if it surely adds this much to the win rate."""

_OFFERED = (pl.col("offered") > 0) | (pl.col("dealt") > 0) | (pl.col("taken") > 0)
_TAKEN = pl.col("taken") > 0


def _rows(where: pl.Expr, y: pl.Expr) -> Rows:
    return lambda run, games: run.table("cards", games).filter(where).with_columns(y=y)


WINS_WITH = _rows(_TAKEN, pl.col("win"))


def card_findings(run: Run, tolerance: float) -> Iterator[Finding]:
    if not run.has("cards"):
        return
    run = run.first(run.facts["detail_games"])
    taken = moments(run, "cards", _rows(_OFFERED, _TAKEN), CARD)
    used = moments(run, "cards", _rows(_TAKEN, pl.col("used") > 0), CARD)
    wins = moments(run, "cards", WINS_WITH, CARD)
    effects = {
        key: changed("card_effect", key[1], lift.difference(len(taken)), tolerance, kind=key[0], evidence="causal")
        for key, lift in _dealt(run).items()
    }
    expected, seats = moments(run, "players", WINS)[()].mean, run.played * run.players
    for key in ((card["kind"], card["name"]) for card in run.facts["cards"]):
        if key not in taken:
            continue
        uptake = taken[key].rate(len(taken))
        counts = {
            "kind": key[0],
            "offered": uptake.n / seats,
            "taken": uptake.value,
            "used": used[key].mean if key in used else 0.0,
        }
        yield described("card_taken", key[1], uptake, **counts, dead=_is_dead(key, taken, used))
        if key in wins:
            rate = wins[key].rate(len(wins))
            popular = uptake.value >= _usual(key, taken)
            dominant = key not in effects and popular and rate.low > expected + DOMINANT_LIFT
            yield judged("card", key[1], rate, expected, tolerance, **counts, evidence="correlation", dominant=dominant)
        if key in effects:
            yield effects[key].noting(dominant=effects[key].low > DOMINANT_LIFT)


def _dealt(run: Run) -> dict[Key, Moments]:
    """Seats that chance dealt a card, beside all the others. Nothing but the card tells the two apart."""
    cards = run.table("cards").filter(pl.col("dealt") > 0).select(CARD).unique().collect()

    def rows(run: Run, games: range) -> pl.LazyFrame:
        seats = (
            run.table("players", games).select("game_id", "deal_id", "seat", y="win").join(cards.lazy(), how="cross")
        )
        dealt = run.table("cards", games).filter(pl.col("dealt") > 0).select("game_id", "seat", *CARD, "dealt")
        return seats.join(dealt, ["game_id", "seat", *CARD], "left")

    return split_moments(run, "cards", rows, pl.col("dealt").is_not_null(), CARD) if len(cards) else {}


def _usual(key: Key, shares: dict[Key, Moments]) -> float:
    return statistics.median(share.mean for other, share in shares.items() if other[0] == key[0])


def _is_dead(key: Key, taken: dict[Key, Moments], used: dict[Key, Moments]) -> bool:
    """A card that is never used at all is taken to be passive, and is judged by its uptake alone."""
    shares = [taken, used] if key in used and used[key].mean > 0 else [taken]
    return any(share[key].rate(len(share)).high < DEAD_SHARE * _usual(key, share) for share in shares)
