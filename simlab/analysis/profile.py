"""How a subject plays and scores beside the others. It describes, and proves no cause."""

from collections.abc import Iterator
from typing import Any

import polars as pl

from simlab.analysis.cards import SEAT
from simlab.analysis.findings import Estimate, Finding, described
from simlab.analysis.moments import Moments, moments, split_moments
from simlab.analysis.subjects import LEVEL, Subject, lead_on
from simlab.errors import plain
from simlab.runs.stored import StoredRun

OPEN_SHARE = 0.25
"""A lead is open from the round after which it surely stays this share of its final size."""
SOURCE, COUNTER = "source_gap", "counter_gap"


def profile(subject: Subject, run: StoredRun, counters: tuple[str, ...]) -> Iterator[Finding]:
    sources = {source: f"score_{plain(source)}" for source in run.facts["score_sources"]}
    yield from _gaps(SOURCE, subject, run, sources | ({run.facts["solo_bot"]: "bot_score"} if run.solo else {}))
    yield from _gaps(COUNTER, subject, run, {name: name for name in counters})
    lead = moments(run, "players", subject.leads)[()].average()
    rounds = list(_rounds(subject, run))
    yield from rounds
    yield described("lead", subject.name, lead, opens=_opens(rounds, lead))
    yield _typical(subject, run, list(sources.values()))


def ranked(levers: list[Finding], standing: Finding) -> list[Finding]:
    """By how near its better step brings the subject to even; or by size, for a subject that may be even already.

    Each lever's `moves` are put in that order too, and note whether they surely `help`.
    """
    even, found = standing["expected"], []
    side = (standing.low > even) - (standing.high < even)
    for lever in levers:
        off, moves = lever["base"] - even, []
        for move in lever["moves"]:
            gain = abs(off) - abs(off + move["estimate"]) if side else abs(move["estimate"])
            moves.append(move | {"gain": gain, "helps": gain > 0 and move["low"] * move["high"] > 0})
        found.append(lever.noting(moves=sorted(moves, key=_merit), even=even if side else None))
    return sorted(found, key=lambda each: _merit(each["moves"][0]))


def _merit(move: dict[str, Any]) -> tuple[bool, float]:
    return not move["helps"], -move["gain"]


def _gaps(topic: str, subject: Subject, run: StoredRun, columns: dict[str, str]) -> list[Finding]:
    """The largest first. A solo level has no others, so its games won are set against its games lost."""
    own = pl.col("win") > 0 if subject.topic == LEVEL else pl.col("own")

    def split(column: str) -> Moments | None:
        return split_moments(
            run, "players", lambda run, games: subject.marked(run, games).with_columns(y=column, n=1), own
        ).get(())

    found = []
    for name, column in columns.items():
        if both := split(column):
            gap = both.difference(len(columns), of_rates=False)
            levels = {"own": both.mean + gap.value, "others": both.mean}
            found.append(described(topic, name.replace("_", " "), gap, **levels, sure=gap.low > 0 or gap.high < 0))
    return sorted(found, key=lambda each: -abs(each.estimate))


def _rounds(subject: Subject, run: StoredRun) -> Iterator[Finding]:
    """Its lead after each round that half of the games reach. A game that is over keeps its final lead."""
    last = int(run.table("rounds").group_by("game_id").agg(pl.col("round").max()).collect()["round"].median())  # type: ignore[arg-type]
    every = pl.LazyFrame({"round": range(1, last + 1)}, {"round": pl.Int32})

    def leads(run: StoredRun, games: range) -> pl.LazyFrame:
        then = run.table("rounds", games).select(*SEAT, "round", then=lead_on("score", run, "round"))
        own = subject.leads(run, games).select(*SEAT, "deal_id", "lead").join(every, how="cross")
        return own.join(then, [*SEAT, "round"], "left").with_columns(y=pl.coalesce("then", "lead"))

    for (number,), lead in moments(run, "rounds", leads, ["round"]).items():
        yield described("round_lead", number, lead.average(last))


def _opens(rounds: list[Finding], lead: Estimate) -> int | None:
    """None if there is no sure lead either way, or it comes only with the last rounds."""
    sign, opens = (lead.low > 0) - (lead.high < 0), None
    for each in reversed(rounds):
        if min(sign * each.low, sign * each.high) <= OPEN_SHARE * sign * lead.value:
            break
        opens = int(each.subject)
    return opens


def _typical(subject: Subject, run: StoredRun, sources: list[str]) -> Finding:
    """The game in which its lead, and its points from each source, are nearest to their means."""
    distance = pl.sum_horizontal((pl.col(column) - pl.col(column).mean()) ** 2 for column in ("lead", *sources))
    own = subject.leads(run, range(run.wanted)).sort(distance.round(6), *SEAT).head(1).collect().row(0, named=True)
    lead = Estimate(own["lead"], own["lead"], own["lead"], 1)
    return described("example", "typical", lead, game_id=own["game_id"], seat=own["seat"], score=own["score"])
