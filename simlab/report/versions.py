"""Stored runs and experiments in words: a line for each, and the summary that each keeps for it."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from simlab.analysis.findings import Finding, about
from simlab.analysis.result import Result
from simlab.analysis.versions import RULES, Version, summary_of
from simlab.notices import escaped
from simlab.report import words
from simlab.report.blocks import Document
from simlab.runs.catalogue import RUN, entry_at
from simlab.runs.folder import write_json
from simlab.runs.format import FORMAT_VERSION, SUMMARY_FILE

MOST_CHANGES, LONGEST_VALUE = 4, 30
_VERDICTS = {"high": ", too often", "low": ", too seldom", "fair": ", which is fair", "undecided": ", undecided"}


def keep_summary(result: Result, document: Document, label: str) -> None:
    """It only spares `simlab runs` some work, so a failure to write it stops nothing."""
    first = next((each.text for each in document.sentences if result.command != RUN), "")
    label = label or getattr(entry_at(result.folder), "label", "")
    head = {"format_version": FORMAT_VERSION, "date": datetime.now().astimezone().isoformat(), "label": label}
    with suppress(OSError):
        write_json(result.folder / SUMMARY_FILE, head | summary_of(result) | {"headline": first})


def headline(version: Version) -> str:
    """A run's is its solo win rate, or else the win rate that is furthest from even, a sure one first."""
    if version.headline or not version.rates:
        return escaped(version.headline)
    if solo := about(version.rates, "difficulty"):
        return escaped(f"Won {words.rate(solo[0])} at {solo[0].subject}.")
    worst = max(version.rates, key=_unfairness)
    return escaped(f"{words.named(worst)} wins {words.rate(worst)}{_VERDICTS[str(worst.verdict)]}.")


def _unfairness(rate: Finding) -> tuple[bool, bool, float]:
    return rate.verdict in ("high", "low"), rate.verdict != "fair", round(abs(rate.estimate - rate["expected"]), 9)


def changes(version: Version) -> str:
    laid_over, edits = ([_change(each) for each in version.changes if ("since" in each) == it] for it in (False, True))
    since = f"since the run before, {words.listing(edits, MOST_CHANGES)}" * bool(edits)
    return escaped("; ".join(filter(None, [words.listing(laid_over, MOST_CHANGES), since])))


def _change(change: dict[str, Any]) -> str:
    key, was, now = change["key"], change["was"], change["now"]
    if key == RULES and "since" in change:
        return "the rules edited"
    if was is None or now is None:
        return f"{key} {'added' if was is None else 'removed'}"
    return key if max(len(str(was)), len(str(now))) > LONGEST_VALUE else f"{key} {was} to {now}"


def mode(version: Version) -> str:
    """An experiment may have several."""
    if version.entry.command != RUN:
        return ""
    return escaped(f"solo at {version.difficulty}" if version.players == 1 else words.mode(version.players))


def bots(version: Version) -> str:
    return escaped(words.listing(version.strategies, 4))


def lines(version: Version) -> list[str]:
    """A table would have to fold the paths, which are for copying."""
    entry, size = version.entry, words.counted(version.games, "game") * bool(version.games)
    what = ", ".join(filter(None, [f"{version.game} {entry.command}", mode(version), size, bots(version)]))
    below = [f"Changed: {changes(version)}" * bool(version.changes), headline(version), entry.path.as_posix()]
    first = "  ".join(filter(None, [f"{entry.date:%Y-%m-%d %H:%M}", entry.label and f"[{entry.label}]", what]))
    return [escaped(line) for line in (first, *(f"    {line}" for line in below if line))]


def as_dict(version: Version) -> dict[str, Any]:
    entry, same = version.entry, ("game", "players", "difficulty", "strategies", "games", "changes")
    return {
        "path": str(entry.path),
        "command": entry.command,
        "label": entry.label,
        "date": entry.date.isoformat(timespec="seconds"),
        **{key: getattr(version, key) for key in same},
        "headline": headline(version),
        "rates": [each.as_dict() for each in version.rates],
    }
