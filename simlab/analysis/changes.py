"""What differs between two runs, deal by deal where they share their seeds."""

import math
import statistics
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from functools import partial

import polars as pl
from scipy.special import stdtrit

from simlab.analysis import balance, cards
from simlab.analysis.findings import Estimate, Finding, about, changed, pooled
from simlab.analysis.moments import ALPHA, Key, Moments, paired_moments, rows_of
from simlab.errors import plain
from simlab.runs.stored import StoredRun

RATES = ("seat", "team", "character", "strategy", "difficulty", "card")
MEANS = ("score", "length", "bot_source")
ADDED, REMOVED = "added", "removed"
"""The topics of the win rates of those who are in only one of the runs."""
FAIRER, LESS_FAIR, MIXED, AS_FAIR, UNSURE = "fairer", "less fair", "mixed", "about the same", "undecided"


def differences(
    base: StoredRun, other: StoredRun, tolerance: float, family: float = 1, with_cards: bool = True
) -> Iterator[Finding]:
    """`other` less `base`. Scores and lengths count as the same within the tolerance's share of the base's mean."""
    yield from _win_rates(base, other, tolerance, family)
    length = base.length if base.length == other.length else "decisions"
    sources = [each for each in base.facts.get("bot_sources", []) if each in other.facts.get("bot_sources", [])]
    means = [("score", "player", "players", "score"), ("length", length, "games", length)]
    means += [("bot_source", each, "games", f"bot_score_{plain(each)}") for each in sources]
    for topic, subject, table, column in means:
        among = family * (len(sources) if topic == "bot_source" else 1)
        found = paired_moments(base, other, table, rows_of(table, column))[()]
        yield _finding(topic, subject, found, among, tolerance * abs(found.mean), of_rates=False)
    if with_cards and base.has("cards") and other.has("cards"):
        held: dict[Key, Moments] = paired_moments(base, other, "cards", cards.WINS_WITH, cards.CARD)
        for (kind, name), found in held.items():
            yield _finding("card", name, found, family * len(held), tolerance).noting(kind=kind, evidence="correlation")


def edited_cards(
    base: StoredRun, other: StoredRun, keys: Iterable[str], tolerance: float, family: float
) -> Iterator[Finding]:
    """For each card that a changed key names: how often it is taken and used, and what being dealt it does."""
    parts = {plain(part) for key in keys for part in key.split(".")[1:]}
    own = [(each["kind"], each["name"]) for each in base.facts["cards"] if plain(each["name"]) in parts]
    if not (own and base.has("cards") and other.has("cards")):
        return
    family *= len(own)
    for topic, rows in (("card_taken", cards.TAKES), ("card_used", cards.USES)):
        found = paired_moments(base, other, "cards", rows, cards.CARD)
        yield from (
            _finding(topic, key[1], found[key], family, tolerance).noting(kind=key[0]) for key in own if key in found
        )
    before, after = (cards.dealt_effects(run.first(run.facts["detail_games"]), family) for run in (base, other))
    for key, was, now in ((key, before[key], after[key]) for key in own if key in before and key in after):
        # Taken as unpaired, which can only widen it.
        shift, half = now.value - was.value, math.hypot(was.high - was.value, now.high - now.value)
        levels = {"base": was.value, "value": now.value, "variance_saved": 0.0, "within": tolerance, "kind": key[0]}
        yield changed("card_effect", key[1], Estimate(shift, shift - half, shift + half, now.n), tolerance, **levels)


def _win_rates(base: StoredRun, other: StoredRun, tolerance: float, family: float) -> Iterator[Finding]:
    """Each has the verdicts before and after it. A character that takes another's row is set against that one."""
    before, after = (_verdicts(run, tolerance, family) for run in (base, other))
    renamed = _renamed(base, other)

    def wins(topic: str, run: StoredRun, games: range) -> pl.LazyFrame:
        rows = (balance.side_wins if topic in ("team", "difficulty") else balance.WINS)(run, games)
        return rows.with_columns(pl.col("character").replace(renamed)) if renamed else rows

    columns = {topic: [] if topic == "difficulty" else [topic] for topic, _ in before.keys() & after.keys()}
    columns |= {"character": ["character"]} if renamed else {}
    pairs = {
        (topic, "".join(map(str, key))): found
        for topic, by in columns.items()
        for key, found in paired_moments(base, other, "players", partial(wins, topic), by).items()
    }
    for (topic, name), was in before.items():
        key = topic, renamed.get(name, name) if topic == "character" else name
        if key in pairs and key in after:
            now, size = after.pop(key), sum(each == topic for each, _ in pairs)
            size = 1 if size == 2 == base.sides else size
            change = _finding(topic, key[1] or was.subject, pairs[key], family * size, tolerance)
            replaces = {"replaces": name} if name != key[1] else {}
            if (
                topic != "strategy"
                and was.verdict
                and now.verdict
                and (topic == "difficulty" or min(base.sides, other.sides) > 1)
            ):
                reach = sum(max(each.high - each.estimate, each.estimate - each.low) for each in (was, now))
                change = change.noting(even=[was["expected"], now["expected"]], reach=reach)
            yield change.noting(was=was.verdict, now=now.verdict, **replaces)
        elif not _has(other, *key):
            yield replace(was, topic=REMOVED).noting(of=topic)
    yield from (replace(now, topic=ADDED).noting(of=now.topic) for key, now in after.items() if not _has(base, *key))


def _has(run: StoredRun, topic: str, name: str) -> bool:
    names = {
        balance.side_column(run): [str(side + 1) for side in range(run.sides)],
        "character": run.manifest["characters"],
        "strategy": [each["name"] for each in run.manifest["strategies"]],
    }
    return name in names[topic] if topic in names else topic == "difficulty" and run.solo


def _verdicts(run: StoredRun, tolerance: float, family: float) -> dict[tuple[str, str], Finding]:
    """A solo run has one level, whatever its name."""
    solo = {("difficulty", ""): balance.solo_result(run, tolerance, family)} if run.solo else {}
    return solo | {(each.topic, each.subject): each for each in balance.win_rates(run, tolerance, family)}


def _renamed(base: StoredRun, other: StoredRun) -> dict[str, str]:
    old, new = base.manifest["characters"], other.manifest["characters"]
    rows = zip(old, new, strict=False) if "character" in balance.subjects(base) else ()
    return {was: now for was, now in rows if was not in new and now not in old}


def is_new_imbalance(change: Finding) -> bool:
    """Unfair after it, and either fair or the other way before it, or surely moved that way."""
    further = {"high": change.low > 0, "low": change.high < 0}
    now, was = change.get("now"), change.get("was")
    return now in further and was != now and (was not in (None, "undecided") or further[now])


def nearer(change: Finding) -> Finding:
    """How much nearer to its even share, or its target, a win rate has come.

    With x and y its distances above even before and after, that is |x| - |y|. Where both lie on one side it depends on
    y - x alone, which pairing measures well. Where they do not, it depends on x + y, which is known within `reach`.
    """
    was, now = change["even"]
    x, y = change["base"] - was, change["value"] - now
    least, most = change.low - (now - was), change.high - (now - was)
    below, above = x + y - change["reach"], x + y + change["reach"]
    low, high = min(max(-most, -above), max(below, least)), min(max(-least, -below), max(above, most))
    return replace(change, estimate=abs(x) - abs(y), low=low, high=high)


def better_and_worse(changes: Iterable[Finding]) -> tuple[list[Finding], list[Finding]]:
    """The win rates that surely come nearer to even, and those that surely go further, the largest move first.

    A move that starts and ends within the tolerance counts for neither.
    """
    moves = sorted((nearer(each) for each in changes if each.get("even")), key=lambda each: -abs(each.estimate))
    return (
        [each for each in moves if each.low > 0 and abs(each["base"] - each["even"][0]) > each["within"]],
        [each for each in moves if each.high < 0 and abs(each["value"] - each["even"][1]) > each["within"]],
    )


def harms(changes: Sequence[Finding]) -> bool:
    """Whether some win rate is newly unfair or surely further from even, or a solo level with no target has moved."""
    further = any(-each.estimate > each["within"] for each in better_and_worse(changes)[1])
    moved = any(each.verdict in ("up", "down") for each in about(changes, "difficulty", even=None))
    return further or moved or any(is_new_imbalance(each) for each in changes if each.get("even"))


def fairness(changes: Sequence[Finding]) -> str | None:
    """Whether a change helped. None if no win rate has an even share or a target to be set against."""
    moves = [nearer(each) for each in changes if each.get("even")]
    better, worse = better_and_worse(changes)
    if any(each.topic == ADDED and each["of"] == "character" and each.verdict in ("high", "low") for each in changes):
        return MIXED if better else LESS_FAIR
    if better or worse:
        low, high = (sum(each[end] for each in (*better, *worse)) for end in ("low", "high"))
        return FAIRER if low > 0 else LESS_FAIR if high < 0 else MIXED
    small = all(max(-each.low, each.high) <= each["within"] or each["was"] == each["now"] == "fair" for each in moves)
    return (AS_FAIR if small else UNSURE) if moves else None


def _finding(
    topic: str, subject: object, found: Moments, family: float, tolerance: float, of_rates: bool = True
) -> Finding:
    difference = found.difference(family, of_rates)
    levels = {"base": found.mean, "value": found.mean + difference.value}
    return changed(
        topic, subject, difference, tolerance, **levels, variance_saved=found.variance_saved, within=tolerance
    )


def as_identical(finding: Finding) -> Finding:
    """Two runs with the same settings are the same games, so there is no doubt about their difference."""
    return replace(finding, estimate=0.0, low=0.0, high=0.0, verdict="same")


def over_trainings(trials: Sequence[Sequence[Finding]]) -> Iterator[Finding]:
    """Each trial has its own bots and its own seeds, so the spread between trials holds both kinds of noise."""
    keyed = [{(each.topic, each.subject, each.get("kind"), each.get("of")): each for each in trial} for trial in trials]
    for key, first in keyed[0].items():
        if not all(key in trial for trial in keyed):
            continue
        if first.topic in (ADDED, REMOVED):
            yield _agreed([trial[key] for trial in keyed])
            continue
        found, family = [trial[key] for trial in keyed], sum(each.topic == first.topic for each in trials[0])
        mean, count = statistics.fmean(each.estimate for each in found), len(found)
        between = stdtrit(count - 1, 1 - ALPHA / (2 * family)) * statistics.stdev(each.estimate for each in found)
        within = statistics.fmean((each.high - each.low) / 2 for each in found)
        half = float(max(between, within)) / math.sqrt(count)
        details = first.details | {
            name: statistics.fmean(each[name] for each in found) for name in ("base", "value", "variance_saved")
        }
        details |= {when: "undecided" for when in ("was", "now") if len({each.get(when) for each in found}) > 1}
        yield changed(
            first.topic,
            first.subject,
            Estimate(mean, mean - half, mean + half, sum(each.n for each in found)),
            first["within"],
            **details,
        )


def _agreed(rates: list[Finding]) -> Finding:
    """The mean over the trials, with a verdict only if all give it."""
    verdict = rates[0].verdict if len({each.verdict for each in rates}) == 1 else "undecided"
    return replace(pooled(rates[0].subject, rates), verdict=verdict, details=rates[0].details)
