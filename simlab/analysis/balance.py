"""Who wins: seats, characters and strategies, and the solo player."""

import math
from collections.abc import Iterable, Iterator
from functools import cache

import numpy as np
import polars as pl

from simlab.analysis import panel
from simlab.analysis.findings import Finding, described, judged
from simlab.analysis.moments import Key, Moments, Rows, histogram, in_order, moments, rows_of
from simlab.errors import plain
from simlab.runs.stored import StoredRun

WINS = rows_of("players", "win")


def side_wins(run: StoredRun, games: range) -> pl.LazyFrame:
    """One row for each side, as its seats all have the same result."""
    return WINS(run, games).filter(pl.col("seat") <= run.sides)


def side_column(run: StoredRun) -> str:
    return "team" if 1 < run.sides < run.players else "seat"


def side_total(values: pl.Expr, run: StoredRun, *within: str) -> pl.Expr:
    """The sum over a row's own side. In `rounds`, the solo opponent is a side too."""
    side = pl.when(pl.col("seat") <= run.players).then(pl.col("seat") % run.sides)
    return values if run.sides == run.players else values.sum().over("game_id", side, *within)


def even_share(run: StoredRun) -> float:
    """What each would win if all were alike. Games that nobody wins lower it, and in solo it is the level's mean."""
    mean = moments(run, "players", WINS)[()].mean
    return 1 / run.sides if math.isclose(mean, 1 / run.sides, abs_tol=1e-6) else mean


def subjects(run: StoredRun) -> dict[str, list[object]]:
    """The columns of `players` that vary in a run, each with its values in order."""
    every: dict[str, list[object]] = {
        side_column(run): list(range(1, run.sides + 1)),
        "character": list(run.manifest["characters"]),
        "strategy": list(dict.fromkeys(strategy["name"] for strategy in run.manifest["strategies"])),
    }
    return {column: values for column, values in every.items() if len(values) > 1}


def win_rates(run: StoredRun, tolerance: float, runs: float = 1) -> Iterator[Finding]:
    """Judged against an even share. `runs` is how many runs share the 5%."""
    expected = even_share(run)
    for column, values in subjects(run).items():
        found = in_order(moments(run, "players", side_wins if column == "team" else WINS, [column]), values)
        # Of two rates that add up to one, each says all that the other does.
        family = 1 if len(found) == 2 == run.sides else len(found)
        members = [each for each in panel.wins_by_member(run, [column]) if each]
        totals = (np.sum([one.sums for one in each.values()], axis=0) for each in members)
        even = [expected if expected == 1 / run.sides else np.divide(*total) for total in totals]
        for value, wins in found:
            rate = judged(column, value, wins.rate(family * runs), expected, tolerance, players=run.players)
            own = [
                (each[value,].rate(family * runs * len(members)), share)
                for each, share in zip(members, even, strict=True)
                if (value,) in each
            ]
            yield panel.agreed(rate, own, tolerance)


def solo_result(run: StoredRun, tolerance: float, family: float = 1) -> Finding:
    """The chance of winning at the run's level, judged if the config gives the level a target."""
    rate, level = moments(run, "players", side_wins)[()].rate(family), run.manifest["difficulty"]
    strategy = ", ".join(strategy["name"] for strategy in run.manifest["strategies"])
    if run.facts["target"] is None or "+" in level:
        return described("difficulty", level, rate, strategy=strategy)
    members, target = panel.wins_by_member(run), run.facts["target"]
    own = [(each[()].rate(family * len(members)), target) for each in members if each]
    return panel.agreed(judged("difficulty", level, rate, target, tolerance, strategy=strategy), own, tolerance)


def with_margins(players: pl.LazyFrame, run: StoredRun, games: range | None) -> pl.LazyFrame:
    """Each row gets its table's mean score less the score to beat as `y`, and the sum of its tiebreaks as `edge`."""
    rows = players.join(run.table("games", games).select("game_id", "bot_score"), "game_id", maintain_order="left")
    score, edge = (side_total(pl.col(column), run) for column in ("score", "tiebreak"))
    return rows.with_columns(y=score / run.players - pl.col("bot_score"), edge=edge)


def margins(run: StoredRun, games: range) -> pl.LazyFrame:
    """A row a game."""
    return with_margins(run.table("players", games), run, games).filter(seat=1)


def solo_margin(run: StoredRun) -> Finding:
    def whole(run: StoredRun, games: range) -> pl.LazyFrame:
        """Rounded away from zero, so that only a tie reads as one."""
        return margins(run, games).with_columns((pl.col("y").sign() * pl.col("y").abs().ceil()).cast(pl.Int32))

    counts, level = histogram(run, "players", whole), run.manifest["difficulty"]
    average = moments(run, "players", margins)[()].average()
    return described("margin", level, average, histogram=counts, ties=counts.get(0, 0) / average.n)


def bot_sources(run: StoredRun) -> Iterator[Finding]:
    """The solo opponent's mean points from each source."""
    sources, level = run.facts.get("bot_sources", []), run.manifest["difficulty"]
    for source in sources:
        points = moments(run, "games", rows_of("games", f"bot_score_{plain(source)}"))[()]
        yield described("bot_source", source, points.average(len(sources)), level=level)


def characters_by_seat(run: StoredRun) -> Iterator[Finding]:
    if "character" in subjects(run) and not run.solo:
        found, even = moments(run, "players", WINS, ["character", "seat"]), even_share(run)
        for (character, seat), wins in found.items():
            yield described("character_seat", character, wins.rate(len(found)), seat=seat, expected=even)


def meetings(column: str) -> Rows:
    """Each pair of rival seats, and whether the first finished ahead. A tie is a half.

    A team whose strategies are mixed speaks for none of them.
    """

    def rows(run: StoredRun, games: range) -> pl.LazyFrame:
        seats = run.table("players", games).select(
            "game_id", "deal_id", column, "rank", side=pl.col("seat") % run.sides
        )
        if column == "strategy" and run.sides < run.players:
            seats = seats.filter(pl.col(column).n_unique().over("game_id", "side") == 1)
        pairs = seats.join(seats.select("game_id", rival=column, rival_rank="rank", rival_side="side"), "game_id")
        ahead = ((pl.col("rival_rank") - pl.col("rank")).sign() + 1) / 2
        return pairs.filter(pl.col(column) != pl.col("rival"), pl.col("side") != pl.col("rival_side")).with_columns(
            y=ahead
        )

    return rows


def matchups(run: StoredRun, column: str, tolerance: float) -> Iterator[Finding]:
    if column in subjects(run) and not run.solo:
        found = moments(run, "players", meetings(column), [column, "rival"])
        for (subject, rival), ahead in found.items():
            yield judged(f"{column}_matchup", subject, ahead.rate(len(found) / 2), 0.5, tolerance, rival=rival)


def score_sources(run: StoredRun) -> Iterator[Finding]:
    """Mean points from each source, for each character, or else each strategy, or else each seat."""
    varied, sources = subjects(run), run.facts["score_sources"]
    column = next((name for name in ("character", "strategy", "team") if name in varied), "seat")
    for source in sources:
        found = moments(run, "players", rows_of("players", f"score_{plain(source)}"), [column])
        for subject, points in in_order(found, varied.get(column, range(1, run.players + 1))):
            yield described(
                "score_source", subject, points.average(len(found) * len(sources)), source=source, of=column
            )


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
