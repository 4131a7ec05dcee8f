"""What a challenger gains, and what it does, beside the challenged bot in the same seats of the same deals."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import polars as pl

from simlab.analysis.cards import SEAT
from simlab.analysis.findings import Estimate, Finding, changed, described
from simlab.analysis.moments import Moments, Rows, moments, paired_moments, rows_of, split_moments
from simlab.analysis.subjects import with_leads
from simlab.errors import BadInput, plain
from simlab.runs.stored import StoredRun

HABIT, KNOWN = "challenge_habit", "known_line"
DOMINANT, ANSWERED, BETTER, UNDECIDED = "dominant", "answered", "better", "undecided"
MARKED_RATIO, MARKED_POINTS, MARKED_CARDS = 1.5, 0.1, 0.25
"""A habit marks a line when it is so many times the usual, and up by this share of a score or so many cards a game."""


def _in_its_seats(challenger: StoredRun, rows: Rows) -> Rows:
    own = pl.col("strategy") == challenger.manifest["strategies"][0]["name"]
    return lambda run, games: rows(run, games).join(challenger.table("players", games).filter(own), SEAT, "semi")


def _beside(usual: StoredRun, run: StoredRun, rows: Rows) -> Moments:
    if found := paired_moments(usual, run, "players", _in_its_seats(run, rows)):
        return found[()]
    raise BadInput("Some challengers never had a seat. Play more games.")


def gain(topic: str, name: str, usual: StoredRun, run: StoredRun, family: int, tolerance: float) -> Finding:
    """In win rate, with that in points of lead beside it. Its intervals hold for a `family` of challengers at once."""
    wins = _beside(usual, run, rows_of("players", "win"))
    lead = _beside(usual, run, lambda run, games: with_leads(run, games).with_columns(y="lead"))
    rate = moments(run, "players", _in_its_seats(run, rows_of("players", "win")))[()].rate(family)
    figures = {"base": wins.mean, "value": rate.value, "value_low": rate.low}
    points = list(lead.difference(family, of_rates=False)[:3])
    return changed(topic, name, wins.difference(family), tolerance, **figures, points=points, run=str(run.path))


def habits(usual: StoredRun, run: StoredRun, counters: Sequence[str]) -> Iterator[Finding]:
    """Those that surely differ, for each game. They describe the line, and prove no cause."""
    columns = {("source", name): f"score_{plain(name)}" for name in run.facts["score_sources"]}
    columns |= {("counter", name): name for name in counters}
    found = {key: _beside(usual, run, rows_of("players", column)) for key, column in columns.items()}
    for event in ("taken", "used") * run.has("cards"):
        pairs = paired_moments(usual, run, "cards", _in_its_seats(run, _of_each_card(event)), ["card"])
        found |= {(event, str(card)): each for (card,), each in pairs.items()}
    score = sum(abs(each.mean) for (of, _), each in found.items() if of == "source")
    for (of, name), both in found.items():
        gap = both.difference(len(found), of_rates=False)
        if gap.low * gap.high > 0:
            least = MARKED_POINTS * score if of == "source" else MARKED_CARDS
            marked = of != "counter" and _is_marked(gap, both.mean, least)
            yield described(HABIT, name, gap, of=of, own=both.mean + gap.value, usual=both.mean, marked=marked)


def _of_each_card(event: str) -> Rows:
    def rows(run: StoredRun, games: range) -> pl.LazyFrame:
        cards = pl.LazyFrame({"card": [each["name"] for each in run.facts["cards"]]}).unique(maintain_order=True)
        every = run.table("players", games).select(*SEAT, "deal_id").join(cards, how="cross")
        counts = run.table("cards", games).group_by(*SEAT, "card").agg(y=pl.col(event).sum())
        return every.join(counts, [*SEAT, "card"], "left").with_columns(pl.col("y").fill_null(0))

    return rows


def outcome(first: Finding, lasting: Finding, marked: bool, even: float, tolerance: float) -> str:
    """`lasting` is what the line gains over the old way of playing, at a table that has learnt it.

    A gain that lasts is only better play, unless it comes of a marked habit. A character must also win too often.
    """
    if lasting.low <= 0:
        return ANSWERED if lasting.high < max(first.low, tolerance) else UNDECIDED
    if not marked or (first["kind"] == "character" and lasting["value_low"] <= even + tolerance):
        return BETTER
    return DOMINANT if lasting.low > tolerance else UNDECIDED


def known_lines(usual: StoredRun, runs: Sequence[StoredRun], even: float, tolerance: float) -> Iterator[Finding]:
    """Dominant lines that the bots play already, so that no challenger gains by them.

    Such a character surely wins too often against every challenger, and has a marked source of points.
    """
    characters, sources = usual.manifest["characters"], usual.facts["score_sources"]
    of_table = pl.col("strategy") == usual.manifest["strategies"][0]["name"]

    def wins(run: StoredRun, games: range) -> pl.LazyFrame:
        return run.table("players", games).filter(of_table).with_columns(y="win")

    def gap(name: str, source: str) -> Moments:
        points = rows_of("players", f"score_{plain(source)}", pl.lit(1))
        return split_moments(usual, "players", points, pl.col("character") == name)[()]

    tables = [moments(run, "players", wins, ["character"]) for run in (usual, *runs) if characters]
    for name in characters:
        rates = [each[name,].rate(len(characters)) for each in tables if (name,) in each]
        if rates and min(each.low for each in rates) > even + tolerance:
            gaps = {source: gap(name, source) for source in sources}
            more = {source: each.difference(len(gaps), of_rates=False) for source, each in gaps.items()}
            least = MARKED_POINTS * sum(abs(each.mean) for each in gaps.values())
            if marked := [each for each in sources if _is_marked(more[each], gaps[each].mean, least)]:
                others = sum(gaps[each].mean for each in marked)
                figures = {"own": others + sum(more[each].value for each in marked), "others": others}
                yield described(KNOWN, name, rates[0], sources=marked, least=min(rates).value, **figures)


def _is_marked(gap: Estimate, usual: float, least: float) -> bool:
    return gap.low > 0 and gap.value > max(least, (MARKED_RATIO - 1) * abs(usual))


def example(usual: StoredRun, run: StoredRun) -> Iterator[Finding]:
    """A game that the challenger won by a middling score, on a deal that the challenged bot lost in its seat."""
    seats = _in_its_seats(run, rows_of("players", "win"))
    won, lost = (seats(each, range(run.wanted)) for each in (run, usual))
    turned = won.filter(pl.col("win") > 0).join(lost.filter(pl.col("win") == 0), SEAT, "semi")
    for row in turned.sort((pl.col("score") - pl.col("score").median()).abs(), *SEAT).head(1).collect().to_dicts():
        score = Estimate(row["score"], row["score"], row["score"], 1)
        yield described("example", "challenger", score, game_id=row["game_id"], seat=row["seat"])


def shaken(finding: Finding, run: StoredRun, tolerance: float) -> Finding:
    """A win rate's verdict, undone if it would not stand with the rate moved by a challenger's sure gain.

    A bot that is meant to be weak keeps its verdicts, which are about weak players.
    """
    best = run.facts.get("challenged")
    if not best or best["low"] <= 0 or not best["competent"] or finding.verdict not in ("fair", "high", "low"):
        return finding
    level = "difficulty", run.manifest["difficulty"], best["strategy"]
    if (
        finding.topic not in ("seat", "character")
        and (finding.topic, finding.subject, finding.get("strategy")) != level
    ):
        return finding
    low, high = (bound - finding["expected"] for bound in (finding.low - best["gain"], finding.high + best["gain"]))
    stands = {"high": low > tolerance, "low": high < -tolerance, "fair": max(-low, high) <= tolerance}
    return finding if stands[finding.verdict] else replace(finding, verdict=UNDECIDED).noting(challenged=True)
