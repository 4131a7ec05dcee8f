"""For an unfair win rate, the source of points in which it leads or trails its rivals most."""

from collections.abc import Iterable, Iterator
from functools import cache

import polars as pl

from simlab.analysis.balance import side_total
from simlab.analysis.findings import Finding
from simlab.analysis.moments import Key, Moments, moments, rows_of
from simlab.errors import plain
from simlab.runs.stored import StoredRun


def with_gaps(rates: Iterable[Finding], run: StoredRun) -> Iterator[Finding]:
    """Notes the `source`, and the `lead` on it, where that is sure. It shows where to look, and proves no cause."""
    sources, run = run.facts["score_sources"], run.first(run.facts["detail_games"])
    leads = cache(lambda column: _leads(run, column))
    for rate in rates:
        if rate.verdict in ("high", "low") and not run.solo and len(sources) > 1:
            found, sign = leads(rate.topic), 1 if rate.verdict == "high" else -1
            own = {key[1]: each.average(len(found)) for key, each in found.items() if str(key[0]) == rate.subject}
            sure = {source: lead.value for source, lead in own.items() if min(sign * lead.low, sign * lead.high) > 0}
            # A source in which no game shows a gap is as good as absent.
            if sure and len({source for (_, source), each in found.items() if each.products[0, 0]}) > 1:
                source = max(sure, key=lambda each: sign * sure[each])
                rate = rate.noting(source=source, lead=sure[source])
        yield rate


def _leads(run: StoredRun, column: str) -> dict[Key, Moments]:
    """By subject and source: its side's points for each seat, less the mean of its rivals."""
    found: dict[Key, Moments] = {}
    for source in run.facts["score_sources"]:
        points = pl.col(f"score_{plain(source)}").cast(pl.Int64)
        lead = run.sides * side_total(points, run) - points.sum().over("game_id")
        rows = rows_of("players", lead, pl.lit(run.players - run.players // run.sides))
        found |= {(subject, source): each for (subject,), each in moments(run, "players", rows, [column]).items()}
    return found
