"""What the games were like: scores, length and endings."""

from collections.abc import Iterator

import polars as pl

from simlab.analysis.findings import Finding, described
from simlab.analysis.moments import counted_moments, histogram, moments, rows_of
from simlab.runs.stored import StoredRun

CAPPED = "capped"


def scores_and_length(run: StoredRun) -> Iterator[Finding]:
    measures = [("score", "player", "players", "score"), ("length", run.length, "games", run.length)]
    measures += [("score", run.facts["solo_bot"], "games", "bot_score")] if run.solo else []
    for topic, subject, table, column in measures:
        rows = rows_of(table, column)
        counts = histogram(run, table, rows)
        yield described(topic, subject, counted_moments(run, table, rows, counts).average(), histogram=counts)
    if run.length == "rounds":
        yield described("length", "decisions", moments(run, "games", rows_of("games", "decisions"))[()].average())


def endings(run: StoredRun) -> Iterator[Finding]:
    """Capped games are always listed, even when there are none."""
    seen = histogram(run, "games", rows_of("games", "end"))
    names = [*sorted(seen.keys() - {CAPPED}), CAPPED]
    for name in names:
        games = seen.get(name, 0)
        counts = {True: games, False: sum(seen.values()) - games}
        ended = counted_moments(run, "games", rows_of("games", pl.col("end") == name), counts)
        yield described("ending", name, ended.rate(len(names)), games=games)
