"""How the games felt: changes of lead, comebacks, margins and the long tail. From the games that have details."""

import math
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np
import polars as pl
from scipy.special import bdtrik

from simlab.analysis.balance import even_share
from simlab.analysis.findings import Estimate, Finding, described
from simlab.analysis.moments import ALPHA, counted_moments, histogram, moments, rows_of
from simlab.runs.stored import StoredRun

BLOW_OUT, LEAST_BLOW_OUT = 1 / 3, 3
"""A win by at least this share of the winner's score, and by so many points."""
TAIL = (0.5, 0.9, 0.99)
BOT_SPREAD = (0.05, 0.5, 0.95)
MOST_ROUNDS, DEFICITS = 8, 4
FEWEST_IN_A_CELL = 30


def feel(run: StoredRun) -> Iterator[Finding]:
    run = run.first(run.facts["detail_games"])
    if not run.has("rounds") or not run.played:
        return
    lengths = histogram(run, "games", rows_of("games", "rounds"))
    if run.length == "rounds":
        yield from percentiles("length_tail", lengths, TAIL, run)
    yield from _margins(run)
    if run.solo:
        bot = histogram(run, "games", rows_of("games", "bot_score"))
        if len(bot) == 1:
            return  # a fixed score to beat has no spread, and is no rival for the lead
        yield from percentiles("bot_spread", bot, BOT_SPREAD, run)
    if run.length == "rounds":
        yield described("lead_changes", "game", moments(run, "rounds", _lead_changes)[()].average())
        yield from _comebacks(run, _at(lengths, 0.5))


def _final_scores(run: StoredRun, games: range) -> list[Any]:
    """By side, with the solo opponent last."""
    sides = list(_by_side(_by_seat(run.table("players", games), "score", run.players), run))
    return sides + list(_by_seat(run.table("games", games), "bot_score", 1) if run.solo else ())


def _by_side(by_seat: Any, run: StoredRun) -> Any:
    """A team has the mean score of its seats. A row for the solo opponent stays."""
    if run.sides == run.players:
        return by_seat
    teams = by_seat[: run.players].reshape(run.players // run.sides, run.sides, -1).mean(axis=0)
    return np.vstack([teams, by_seat[run.players :]])


def _rounded_up(gaps: Any) -> Any:
    """A team's lead of half a point is still a lead."""
    return np.ceil(gaps.round(6)).astype(np.int32) if gaps.dtype.kind == "f" else gaps


def margins_of(run: StoredRun, games: range) -> pl.DataFrame:
    """A row a game: the best side's score as `top`, and as `y` its lead over the next."""
    sides = _final_scores(run, games)
    top, second = np.maximum(*sides[:2]), np.minimum(*sides[:2])
    for score in sides[2:]:
        top, second = np.maximum(top, score), np.maximum(second, np.minimum(top, score))
    return pl.DataFrame({"top": top, "y": _rounded_up(top - second)})


def _gaps(run: StoredRun, games: range) -> pl.LazyFrame:
    return run.table("games", games).select("deal_id").collect().hstack(margins_of(run, games)).lazy()


def _by_seat(rows: pl.LazyFrame, column: str, seats: int) -> Any:
    """A column as an array with a row a seat. Tables are stored in order of game, round and seat."""
    return np.ascontiguousarray(rows.select(column).collect().to_series().to_numpy().reshape(-1, seats).T)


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
        return _gaps(run, games).with_columns(y=pl.col("y") >= (BLOW_OUT * pl.col("top").abs()).clip(LEAST_BLOW_OUT))

    counts = histogram(run, "games", _gaps)
    yield described("win_margin", "points", counted_moments(run, "games", _gaps, counts).average(), histogram=counts)
    yield described("blow_out", "games", moments(run, "players", blow_outs)[()].rate())
    level = moments(run, "players", lambda *part: _gaps(*part).with_columns(y=pl.col("y") == 0))
    yield described("tie", "points", level[()].rate())
    if not run.solo:
        yield described("tie", "shared", moments(run, "players", _shared_wins)[()].rate())
    if (overruled := moments(run, "players", _overruled)[()]).mean:
        yield described("overruled", "games", overruled.rate())


def _shared_wins(run: StoredRun, games: range) -> pl.LazyFrame:
    shared = pl.col("win").max().is_between(0, 1, closed="none")
    return run.table("players", games).group_by("game_id", "deal_id").agg(y=shared)


def _overruled(run: StoredRun, games: range) -> pl.LazyFrame:
    """Whether the rules declared a result that the points would not have given."""
    scores = np.array(_final_scores(run, games))
    won = _by_seat(run.table("players", games), "win", run.players)[: run.sides] > 0
    won = np.vstack([won, ~won]) if run.solo else won
    odd = (won & (scores < scores.max(axis=0))).any(axis=0) | ~won.any(axis=0)
    return run.table("games", games).select("deal_id").with_columns(y=pl.Series(odd))


class _Standings:
    """Arrays with an entry for each round of each game. A very long game has more rounds than the table keeps."""

    def __init__(self, run: StoredRun, games: range) -> None:
        self.run, self.games, seats = run, games, run.players + run.solo
        rounds = run.table("rounds", games).select("round", "score").collect()
        scores = _by_side(_by_seat(rounds.lazy(), "score", seats), run)
        self.deficits, self.round = _rounded_up(scores.max(axis=0) - scores), rounds["round"].to_numpy()[::seats]
        self.deal_ids, lengths = run.table("games", games).select("deal_id", "rounds").collect().to_numpy().T
        self.game = np.cumsum(self.round == 1) - 1
        self.last = lengths[self.game]

    def with_wins(self, chosen: Any) -> pl.LazyFrame:
        """A row for each side after each of the chosen rounds, with their share of the win as `y`."""
        players, at = self.run.players, np.flatnonzero(chosen)
        wins, game = _by_seat(self.run.table("players", self.games), "win", players), self.game[at]
        same = {"deal_id": self.deal_ids[game], "round": self.round[at]}
        seats = (same | {"deficit": self.deficits[seat, at], "y": wins[seat, game]} for seat in range(self.run.sides))
        return pl.concat(map(pl.DataFrame, seats)).lazy()


def _lead_changes(run: StoredRun, games: range) -> pl.LazyFrame:
    """The lead changes when a round ends with a sole leader who is not the last sole leader."""
    standings = _Standings(run, games)
    leaders = sum((deficit == 0) * np.uint8(1 << seat) for seat, deficit in enumerate(standings.deficits))
    sole = np.bitwise_count(leaders) == 1
    leader, game = np.compress(sole, leaders), standings.game[sole]
    changed = (leader[1:] != leader[:-1]) & (game[1:] == game[:-1])
    changes = np.bincount(game[1:][changed], minlength=len(standings.deal_ids))
    return pl.LazyFrame({"deal_id": standings.deal_ids, "y": changes})


def _behind(run: StoredRun, games: range, rounds: list[int] | None = None) -> pl.LazyFrame:
    """Each player who trailed after a round that was not the last, and whether they won."""
    standings = _Standings(run, games)
    chosen = (standings.round < standings.last) & (rounds is None or np.isin(standings.round, rounds))
    return standings.with_wins(chosen).filter(pl.col("deficit") > 0)


def _halfway(run: StoredRun, games: range) -> pl.LazyFrame:
    """Games that are level all round at halfway have neither a leader nor anyone behind."""
    standings = _Standings(run, games)
    apart = (standings.round == standings.last // 2) & standings.deficits.any(axis=0)
    return standings.with_wins(apart).with_columns(behind=pl.col("deficit") > 0)


def _comebacks(run: StoredRun, usual_length: int) -> Iterator[Finding]:
    """`expected` is what a player would win if the standings said nothing."""
    halfway, expected = moments(run, "rounds", _halfway, ["behind"]), even_share(run)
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
        return _behind(run, games, rounds).with_columns(band=band)

    cells = moments(run, "rounds", rows, ["band", "round"])
    for (band, after), wins in cells.items():
        low, high = band * step + 1, None if band == DEFICITS - 1 else (band + 1) * step
        name = f"{low} or more" if high is None else f"{low} to {high}" if high > low else str(low)
        if wins.count >= FEWEST_IN_A_CELL:
            yield described(
                "comeback", name, wins.rate(len(cells)), round=after, deficit=[low, high], expected=expected
            )
