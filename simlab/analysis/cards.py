"""Cards, tiles and actions: how often each was offered, taken and used, and what it was worth."""

import statistics
from collections.abc import Iterator
from typing import NamedTuple

import polars as pl

from simlab.analysis.balance import WINS, subjects
from simlab.analysis.findings import Estimate, Finding, changed, described, judged
from simlab.analysis.moments import Key, Moments, Rows, moments, split_moments
from simlab.runs.stored import StoredRun

CARD, SEAT = ("kind", "card"), ("game_id", "seat")
DEAD_SHARE = 0.2
"""Seldom is less than this share as often as is usual for a card's kind."""
USUAL_UPTAKE = 0.25
"""For a kind of which no card was ever taken, dealt or used."""
DOMINANT_LIFT = 0.05
"""A card is dominant if it surely adds this much to the win rate."""
ALIVE, UNDECIDED, SELDOM_TAKEN, SELDOM_USED, NEVER_USED = (
    "alive",
    "undecided",
    "seldom taken",
    "seldom used",
    "never used",
)
STEPS = 4096
"""A share that is summed over games is rounded to these, so that the sum is the same in any order."""

OFFERED = (pl.col("offered") > 0) | (pl.col("dealt") > 0) | (pl.col("taken") > 0)
_TAKEN = pl.col("taken") > 0


def _rows(where: pl.Expr, y: pl.Expr) -> Rows:
    return lambda run, games: run.table("cards", games).filter(where).with_columns(y=y)


WINS_WITH, TAKES, USES = _rows(_TAKEN, pl.col("win")), _rows(OFFERED, _TAKEN), _rows(_TAKEN, pl.col("used") > 0)


class _Shares(NamedTuple):
    """Of each card: the offers that were taken, and the takers who used it."""

    taken: dict[Key, Moments]
    used: dict[Key, Moments]
    idle_kinds: set[str]


def card_findings(run: StoredRun, tolerance: float) -> Iterator[Finding]:
    if not run.has("cards"):
        return
    run = run.first(run.facts["detail_games"])
    shares = _shares(run)
    taken, used, seats = shares.taken, shares.used, run.played * run.players
    wins, usual = moments(run, "cards", WINS_WITH, CARD), moments(run, "cards", _usual_wins(run), CARD)
    effects = dealt_effects(run, len(taken))
    for card in run.facts["cards"]:
        key = kind, name = card["kind"], card["name"]
        if key not in taken:
            continue
        uptake, life = taken[key].rate(len(taken)), _life(key, card.get("passive", False), shares)
        counts = {
            "kind": kind,
            "offered": uptake.n / seats,
            "taken": uptake.value,
            "used": used[key].mean if key in used else 0.0,
        }
        # Bots may overlook a good card, so one that they seldom take or use is dead only if it surely does not help.
        most = wins[key].rate(len(wins)).high - usual[key].mean if key in wins else 1.0
        idle = (effects[key].high if key in effects else most) < tolerance
        dead = life in (SELDOM_TAKEN, SELDOM_USED, NEVER_USED) and idle
        yield described("card_taken", name, uptake, **counts, dead=dead, life=life)
        if key in wins:
            rate, expected = wins[key].rate(len(wins)), usual[key].mean
            popular = uptake.value >= _usual(kind, taken)
            dominant = key not in effects and popular and rate.low > expected + DOMINANT_LIFT
            yield judged("card", name, rate, expected, tolerance, **counts, evidence="correlation", dominant=dominant)
        if key in effects:
            lift = effects[key]
            yield changed(
                "card_effect", name, lift, tolerance, kind=kind, evidence="causal", dominant=lift.low > DOMINANT_LIFT
            )


def _shares(run: StoredRun) -> _Shares:
    taken, used = moments(run, "cards", TAKES, CARD), moments(run, "cards", USES, CARD)
    events = pl.sum_horizontal("taken", "dealt", "used")
    busy = run.table("cards").filter(events > 0).select(pl.col("kind").unique()).collect()["kind"]
    return _Shares(taken, used, {kind for kind, _ in taken} - set(busy))


def _sitters(run: StoredRun) -> list[str]:
    """The columns that tell who sits in a seat, before any card comes into it."""
    return list(dict.fromkeys(["seat", *subjects(run)]))


def _usual_wins(run: StoredRun) -> Rows:
    """Each taker of a card, with what that character and strategy usually win in that seat."""
    who = _sitters(run)
    rates = [(*key, round(wins.mean * STEPS) / STEPS) for key, wins in moments(run, "players", WINS, who).items()]
    usual = pl.LazyFrame(rates, [*who, "y"], orient="row")

    def rows(run: StoredRun, games: range) -> pl.LazyFrame:
        seats = run.table("players", games).select("game_id", *who).join(usual, who).select(*SEAT, "y")
        return run.table("cards", games).filter(_TAKEN).join(seats, SEAT)

    return rows


def dealt_effects(run: StoredRun, family: float) -> dict[Key, Estimate]:
    """Seats that chance dealt a card, beside the same sitters without it. Nothing but the card tells the two apart.

    Each is weighed by the chance of the other lot, so a character that is always or never dealt it counts for nothing.
    """
    who = _sitters(run)
    dealt = run.table("cards").filter(pl.col("dealt") > 0).select(*SEAT, *CARD)
    sitters = run.table("players").select("game_id", *who)
    chances = (
        dealt.join(sitters, SEAT)
        .group_by(*CARD, *who)
        .agg(times=pl.len())
        .join(sitters.group_by(who).len(), who)
        .select(*CARD, *who, "times", chance=(STEPS * pl.col("times").cast(pl.Float64) / pl.col("len")).round() / STEPS)
        .collect()
    )
    has_it = pl.col("dealt").is_not_null()

    def rows(run: StoredRun, games: range) -> pl.LazyFrame:
        seats = run.table("players", games).select("game_id", "deal_id", *who, y="win").join(chances.lazy(), who)
        dealt = run.table("cards", games).filter(pl.col("dealt") > 0).select(*SEAT, *CARD, "dealt")
        weight = pl.when(has_it).then(1 - pl.col("chance")).otherwise("chance")
        return seats.join(dealt, [*SEAT, *CARD], "left").with_columns(n=weight)

    found = split_moments(run, "cards", rows, has_it, CARD) if len(chances) else {}
    times = {(kind, name): n for kind, name, n in chances.group_by(CARD).agg(pl.col("times").sum()).iter_rows()}
    return {key: lift.difference(family)._replace(n=times[key]) for key, lift in found.items()}


def _usual(kind: str, shares: dict[Key, Moments]) -> float:
    """The median of the cards that ever were, or 0 if none was."""
    return statistics.median([share.mean for key, share in shares.items() if key[0] == kind and share.mean] or [0])


def _life(key: Key, passive: bool, shares: _Shares) -> str:
    """A kind of which no card is ever used is taken to be passive."""
    kind, judged_by = key[0], list[tuple[str, Estimate, float]]()
    usual = USUAL_UPTAKE if kind in shares.idle_kinds else _usual(kind, shares.taken)
    judged_by.append((SELDOM_TAKEN, shares.taken[key].rate(len(shares.taken)), usual))
    if key in shares.used and not passive:
        use = shares.used[key].rate(len(shares.used))
        judged_by.append((SELDOM_USED if use.value else NEVER_USED, use, _usual(kind, shares.used)))
    for fault, share, usual in reversed(judged_by):
        if share.high < DEAD_SHARE * usual:
            return fault
    return ALIVE if all(share.low >= DEAD_SHARE * usual for _, share, usual in judged_by) else UNDECIDED
