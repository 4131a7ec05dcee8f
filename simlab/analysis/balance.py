"""Who wins: seats, characters and strategies, and the solo player."""

from collections.abc import Iterator

import numpy as np
import polars as pl

from simlab.analysis import panel
from simlab.analysis.findings import Finding, described, judged
from simlab.analysis.moments import Rows, histogram, in_order, moments, rows_of
from simlab.errors import plain
from simlab.runs.stored import StoredRun

WINS = rows_of("players", "win")


def subjects(run: StoredRun) -> dict[str, list[object]]:
    """The columns of `players` that vary in a run, each with its values in order."""
    every: dict[str, list[object]] = {
        "seat": list(range(1, run.players + 1)),
        "character": list(run.manifest["characters"]),
        "strategy": list(dict.fromkeys(strategy["name"] for strategy in run.manifest["strategies"])),
    }
    return {column: values for column, values in every.items() if len(values) > 1}


def win_rates(run: StoredRun, tolerance: float, runs: float = 1) -> Iterator[Finding]:
    """Judged against an even share, or in solo against the level's own mean. `runs` is how many runs share the 5%."""
    expected = 1 / run.players if run.players > 1 else moments(run, "players", WINS)[()].mean
    for column, values in subjects(run).items():
        found = in_order(moments(run, "players", WINS, [column]), values)
        # Of two rates that add up to one, each says all that the other does.
        family = 1 if len(found) == 2 == run.players else len(found)
        members = [each for each in panel.wins_by_member(run, [column]) if each]
        totals = (np.sum([one.sums for one in each.values()], axis=0) for each in members)
        even = [expected if run.players > 1 else np.divide(*total) for total in totals]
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
    rate, level = moments(run, "players", WINS)[()].rate(family), run.manifest["difficulty"]
    strategy = ", ".join(strategy["name"] for strategy in run.manifest["strategies"])
    if run.facts["target"] is None or "+" in level:
        return described("difficulty", level, rate, strategy=strategy)
    members, target = panel.wins_by_member(run), run.facts["target"]
    own = [(each[()].rate(family * len(members)), target) for each in members if each]
    return panel.agreed(judged("difficulty", level, rate, target, tolerance, strategy=strategy), own, tolerance)


def margins(run: StoredRun, games: range) -> pl.LazyFrame:
    bot = run.table("games", games).select("game_id", "bot_score")
    return run.table("players", games).join(bot, "game_id").with_columns(y=pl.col("score") - pl.col("bot_score"))


def solo_margin(run: StoredRun) -> Finding:
    counts, level = histogram(run, "players", margins), run.manifest["difficulty"]
    average = moments(run, "players", margins)[()].average()
    return described("margin", level, average, histogram=counts, ties=counts.get(0, 0) / average.n)


def characters_by_seat(run: StoredRun) -> Iterator[Finding]:
    if "character" in subjects(run) and run.players > 1:
        found = moments(run, "players", WINS, ["character", "seat"])
        for (character, seat), wins in found.items():
            yield described("character_seat", character, wins.rate(len(found)), seat=seat, expected=1 / run.players)


def meetings(column: str) -> Rows:
    """Each pair of seats in each game, and whether the first finished ahead. A tie is a half."""

    def rows(run: StoredRun, games: range) -> pl.LazyFrame:
        seats = run.table("players", games).select("game_id", "deal_id", column, "rank")
        pairs = seats.join(seats.select("game_id", rival=column, rival_rank="rank"), "game_id")
        ahead = ((pl.col("rival_rank") - pl.col("rank")).sign() + 1) / 2
        return pairs.filter(pl.col(column) != pl.col("rival")).with_columns(y=ahead)

    return rows


def matchups(run: StoredRun, column: str, tolerance: float) -> Iterator[Finding]:
    if column in subjects(run) and run.players > 1:
        found = moments(run, "players", meetings(column), [column, "rival"])
        for (subject, rival), ahead in found.items():
            yield judged(f"{column}_matchup", subject, ahead.rate(len(found) / 2), 0.5, tolerance, rival=rival)


def score_sources(run: StoredRun) -> Iterator[Finding]:
    """Mean points from each source, for each character, or else each strategy, or else each seat."""
    varied, sources = subjects(run), run.facts["score_sources"]
    column = next((name for name in ("character", "strategy", "seat") if name in varied), "seat")
    for source in sources:
        found = moments(run, "players", rows_of("players", f"score_{plain(source)}"), [column])
        for subject, points in in_order(found, varied.get(column, [1])):
            yield described(
                "score_source", subject, points.average(len(found) * len(sources)), source=source, of=column
            )
