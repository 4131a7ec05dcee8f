"""What the games were like: scores, length and endings."""

from collections.abc import Iterator

import polars as pl

from simlab.analysis.findings import Finding, described
from simlab.analysis.moments import histogram, moments, rows_of
from simlab.runs.stored import StoredRun

CAPPED = "capped"


def scores_and_length(run: StoredRun) -> Iterator[Finding]:
    measures = [("score", "player", "players", "score"), ("length", "rounds", "games", "rounds")]
    measures += [("score", run.facts["solo_bot"], "games", "bot_score")] if run.players == 1 else []
    for topic, subject, table, column in measures:
        rows = rows_of(table, column)
        yield described(topic, subject, moments(run, table, rows)[()].average(), histogram=histogram(run, table, rows))
    yield described("length", "decisions", moments(run, "games", rows_of("games", "decisions"))[()].average())


def endings(run: StoredRun) -> Iterator[Finding]:
    """Capped games are always listed, even when there are none."""
    seen = {
        end
        for games in run.slices("games")
        for end in run.table("games", games).select(pl.col("end").unique()).collect()["end"]
    }
    names = [*sorted(seen - {CAPPED}), CAPPED]
    for name in names:
        ended = moments(run, "games", rows_of("games", pl.col("end") == name))[()]
        yield described("ending", name, ended.rate(len(names)), games=round(ended.sums[0]))
