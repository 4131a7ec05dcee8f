"""How the games felt: changes of lead, comebacks, margins and the long tail. From the games that have details."""

import math
from collections.abc import Iterator, Mapping

import numpy as np
import polars as pl
from scipy.special import bdtrik

from simlab.analysis.balance import WINS
from simlab.analysis.findings import Estimate, Finding, described
from simlab.analysis.moments import ALPHA, histogram, moments, rows_of
from simlab.runs.stored import StoredRun

BLOW_OUT = 1 / 3
"""A win by at least this share of the winner's score."""
TAIL = (0.5, 0.9, 0.99)
BOT_SPREAD = (0.05, 0.5, 0.95)
MOST_ROUNDS, DEFICITS = 8, 4
FEWEST_IN_A_CELL = 30
_ROUND = ("game_id", "round")


def feel(run: StoredRun) -> Iterator[Finding]:
    run = run.first(run.facts["detail_games"])
    if not run.has("rounds") or not run.played:
        return
    lengths = histogram(run, "games", rows_of("games", "rounds"))
    yield from percentiles("length_tail", lengths, TAIL, run)
    yield from _margins(run)
    if run.players == 1:
        bot = histogram(run, "games", rows_of("games", "bot_score"))
        if len(bot) == 1:
            return  # a fixed score to beat has no spread, and is no rival for the lead
        yield from percentiles("bot_spread", bot, BOT_SPREAD, run)
    yield described("lead_changes", "game", moments(run, "rounds", _lead_changes)[()].average())
    yield from _comebacks(run, _at(lengths, 0.5))


def gaps(run: StoredRun, games: range) -> pl.LazyFrame:
    """A row a game: the best score as `top`, and as `y` its lead over the next, or in solo over the other side."""
    if run.players == 1:
        both = run.table("players", games).join(run.table("games", games).select("game_id", "bot_score"), "game_id")
        top, gap = pl.max_horizontal("score", "bot_score"), (pl.col("score") - pl.col("bot_score")).abs()
        return both.select("game_id", "deal_id", top=top, y=gap)
    best = {"top": pl.col("score").max(), "second": pl.col("score").top_k(2).min()}
    return (
        run.table("players", games)
        .group_by("game_id", "deal_id")
        .agg(**best)
        .with_columns(y=pl.col("top") - pl.col("second"))
    )


def percentiles(topic: str, counts: Mapping[int, int], shares: tuple[float, ...], run: StoredRun) -> Iterator[Finding]:
    """Each with the exact interval of its rank, counting a deal as one observation. Too few deals bound no far tail."""
    games = sum(counts.values())
    deals, alpha = max(games // run.facts["games_per_deal"], 1), ALPHA / (2 * len(shares) * run.looks)
    for share in (share for share in shares if max(share, 1 - share) ** deals < alpha):
        low, high = (math.ceil(bdtrik(tail, deals, share)) for tail in (alpha, 1 - alpha))
        found = Estimate(_at(counts, share), _at(counts, (low - 0.5) / deals), _at(counts, (high + 0.5) / deals), games)
        yield described(topic, f"{share:.0%}", found)


def _at(counts: Mapping[int, int], share: float) -> int:
    """The least value that this share of the games does not pass."""
    passed = np.cumsum(list(counts.values()))
    return list(counts)[min(int(np.searchsorted(passed, share * passed[-1])), len(counts) - 1)]


def _margins(run: StoredRun) -> Iterator[Finding]:
    def blow_outs(run: StoredRun, games: range) -> pl.LazyFrame:
        return gaps(run, games).with_columns(y=(pl.col("y") > 0) & (pl.col("y") >= BLOW_OUT * pl.col("top").abs()))

    mean = moments(run, "players", gaps)[()].average()
    yield described("win_margin", "points", mean, histogram=histogram(run, "players", gaps))
    yield described("blow_out", "games", moments(run, "players", blow_outs)[()].rate())
    level = moments(run, "players", lambda *part: gaps(*part).with_columns(y=pl.col("y") == 0))
    yield described("tie", "points", level[()].rate())
    if run.players > 1:
        yield described("tie", "shared", moments(run, "players", _shared_wins)[()].rate())


def _shared_wins(run: StoredRun, games: range) -> pl.LazyFrame:
    return run.table("players", games).group_by("game_id", "deal_id").agg(y=pl.col("win").max() < 1)


def _standings(run: StoredRun, games: range) -> pl.LazyFrame:
    """A very long game has more rounds than the table of rounds keeps."""
    behind, lengths = pl.col("score").max().over(_ROUND) - pl.col("score"), run.table("games", games)
    return (
        run.table("rounds", games)
        .with_columns(deficit=behind)
        .join(lengths.select("game_id", last="rounds"), "game_id")
    )


def _lead_changes(run: StoredRun, games: range) -> pl.LazyFrame:
    """The lead changes when a round ends with a sole leader who is not the last sole leader."""
    sole = pl.when(pl.len() == 1).then(pl.col("seat").first())
    leaders = _standings(run, games).filter(deficit=0).group_by(*_ROUND, "deal_id").agg(leader=sole)
    order = pl.col("leader").sort_by("round").drop_nulls()
    return leaders.group_by("game_id", "deal_id").agg(y=(order != order.shift()).sum())


def _with_wins(standings: pl.LazyFrame, run: StoredRun, games: range) -> pl.LazyFrame:
    return standings.join(run.table("players", games).select("game_id", "seat", y="win"), ["game_id", "seat"])


def _behind(run: StoredRun, games: range) -> pl.LazyFrame:
    """Each player who trailed after a round that was not the last, and whether they won."""
    trailing = _standings(run, games).filter(pl.col("deficit") > 0, pl.col("round") < pl.col("last"))
    return _with_wins(trailing, run, games)


def _halfway(run: StoredRun, games: range) -> pl.LazyFrame:
    """Games that are level all round at halfway have neither a leader nor anyone behind."""
    half = _standings(run, games).filter(pl.col("round") == pl.col("last") // 2)
    apart = half.filter(pl.col("deficit").max().over("game_id") > 0).with_columns(behind=pl.col("deficit") > 0)
    return _with_wins(apart, run, games)


def _comebacks(run: StoredRun, usual_length: int) -> Iterator[Finding]:
    """`expected` is what a player would win if the standings said nothing."""
    halfway, expected = moments(run, "rounds", _halfway, ["behind"]), moments(run, "players", WINS)[()].mean
    if (False,) in halfway:
        yield described("front_runner", "halfway", halfway[False,].rate(), expected=expected)
    if (True,) not in halfway:
        return
    yield described("comeback", "halfway", halfway[True,].rate(), expected=expected)
    rounds = sorted({round(each) for each in np.linspace(1, max(usual_length - 1, 1), MOST_ROUNDS).tolist()})
    wide = _behind(run, next(run.slices("rounds"))).select(pl.col("deficit").quantile(0.8)).collect().item() or 1
    step = max(round(wide / (DEFICITS - 1)), 1)

    def rows(run: StoredRun, games: range) -> pl.LazyFrame:
        band = ((pl.col("deficit") - 1) // step).clip(upper_bound=DEFICITS - 1)
        return _behind(run, games).filter(pl.col("round").is_in(rounds)).with_columns(band=band)

    cells = moments(run, "rounds", rows, ["band", "round"])
    for (band, after), wins in cells.items():
        low, high = band * step + 1, None if band == DEFICITS - 1 else (band + 1) * step
        name = f"{low} or more" if high is None else f"{low} to {high}" if high > low else str(low)
        if wins.count >= FEWEST_IN_A_CELL:
            yield described(
                "comeback", name, wins.rate(len(cells)), round=after, deficit=[low, high], expected=expected
            )
