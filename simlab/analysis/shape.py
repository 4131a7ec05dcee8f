"""What the games were like: scores, length and endings, and the games worth reading."""

from collections.abc import Iterator

import polars as pl

from simlab.analysis.feel import margins_of
from simlab.analysis.findings import Estimate, Finding, described
from simlab.analysis.moments import counted_moments, histogram, moments, rows_of
from simlab.runs.stored import StoredRun

CAPPED = "capped"
MOST_CAPPED = 3
# What each is the least of. Among equals, the first game is taken.
_ORDERS = {
    "closest": [pl.col("y"), -pl.col("top")],
    "longest": [-pl.col("rounds"), -pl.col("decisions")],
    "most lopsided": [-pl.col("y")],
}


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


def examples(run: StoredRun) -> Iterator[Finding]:
    best = pl.concat(_candidates(run, games) for games in run.slices("games"))
    for name in (*_ORDERS, CAPPED):
        for game in _picked(best, name).iter_rows(named=True):
            size = game["y" if name in ("closest", "most lopsided") else "rounds"]
            facts = {"game_id": game["game_id"], "margin": game["y"], "rounds": game["rounds"], "end": game["end"]}
            yield described("example", name, Estimate(size, size, size, 1), **facts)


def _candidates(run: StoredRun, games: range) -> pl.DataFrame:
    found = run.table("games", games).select("game_id", "rounds", "decisions", "end").collect()
    found = found.hstack(margins_of(run, games))
    return pl.concat(_picked(found, name) for name in (*_ORDERS, CAPPED)).unique("game_id")


def _picked(games: pl.DataFrame, name: str) -> pl.DataFrame:
    if name == CAPPED:
        return games.filter(end=CAPPED).sort("game_id").head(MOST_CAPPED)
    for order in (*_ORDERS[name], pl.col("game_id")):
        games = games.filter(order == order.min())
    return games
