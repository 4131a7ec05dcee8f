"""Stored runs and experiments in words: a line for each, and the summary that each keeps for it."""

from contextlib import suppress
from datetime import datetime
from typing import Any

from simlab.analysis.findings import Finding, about
from simlab.analysis.result import Result
from simlab.analysis.versions import RULES, Version, stored_summary, summary_of
from simlab.notices import escaped
from simlab.report import words
from simlab.report.blocks import Document
from simlab.report.scorecard import FINE
from simlab.runs.catalogue import RUN, entry_at
from simlab.runs.folder import write_json
from simlab.runs.format import FORMAT_VERSION, SUMMARY_FILE

MOST_CHANGES = 4
_VERDICTS = {"high": ", too often", "low": ", too seldom", "fair": ", which is fair", "undecided": ", undecided"}


def keep_summary(result: Result, document: Document, label: str) -> None:
    """The games are safe without it, so a failure to write it stops nothing."""
    first = next((each.text for each in document.sentences if result.command != RUN), "")
    label, now = label or getattr(entry_at(result.folder), "label", ""), datetime.now().astimezone().isoformat()
    old, marks = stored_summary(result.folder), document.scorecard.rows if document.scorecard else []
    head = {"format_version": FORMAT_VERSION, "date": now, "begun": old.get("begun", old.get("date", now))}
    cards = next((reading if reading == FINE else why for side, reading, why in marks if side == "Cards"), "")
    with suppress(OSError):
        write_json(
            result.folder / SUMMARY_FILE,
            head | summary_of(result) | {"label": label, "headline": first, "cards": cards},
        )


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
    """What differs from the run before comes first."""
    fresh = ["the rules edited" if each["key"] == RULES else words.change(each) for each in version.fresh]
    own = [words.change(each) for each in version.changes if "since" not in each]
    told = {"since the run before": fresh * (fresh != own), "from the game's own config": own}
    return escaped("; ".join(f"{when}, {words.listing(each, MOST_CHANGES)}" for when, each in told.items() if each))


def mode(version: Version) -> str:
    """An experiment may have several."""
    if version.entry.command != RUN:
        return ""
    return escaped(words.mode(version.players, version.difficulty))


def bots(version: Version) -> str:
    return escaped(words.listing(version.strategies, 4))


def lines(version: Version) -> list[str]:
    """A table would have to fold the paths, which are for copying."""
    entry, size = version.entry, words.counted(version.games, "game") * bool(version.games)
    what = ", ".join(filter(None, [f"{version.game} {entry.command}", mode(version), size, bots(version)]))
    below = [changes(version) and f"Changed {changes(version)}", headline(version), entry.path.as_posix()]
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
