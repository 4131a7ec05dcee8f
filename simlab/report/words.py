"""Figures and lists as text."""

import re
from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from simlab.analysis.findings import Finding, leaders

MOST_DIGITS = 5
LONGEST_VALUE, CONTEXT = 40, 12
"""A longer value is cut to the part that differs, with so many letters around it."""


def percent(share: float) -> str:
    return f"{share:.1%}"


def points(share: float) -> str:
    """A difference of win rates."""
    return f"{round(share * 100, 1) + 0.0:+.1f}"


def interval(finding: Finding) -> str:
    return f"{finding.low * 100:.1f} to {finding.high * 100:.1f}"


def rate(finding: Finding) -> str:
    return f"{percent(finding.estimate)} ({interval(finding)})"


def shift(finding: Finding) -> str:
    return f"{points(finding.estimate)} {_bounds(finding.low * 100, finding.high * 100, '+', 1)}"


def mean(finding: Finding, sign: str = "") -> str:
    digits = 2 if finding.high - finding.low < 0.2 else 1
    return f"{finding.estimate:{sign}z.{digits}f} {_bounds(finding.low, finding.high, sign, digits)}"


def _bounds(low: float, high: float, sign: str, digits: int) -> str:
    """An interval that is clear of zero must not be rounded to touch it."""
    nearest = min(abs(low), abs(high)) if low * high > 0 else 1
    digits = next((each for each in range(digits, MOST_DIGITS) if round(nearest, each)), digits)
    return f"({low:{sign}z.{digits}f} to {high:{sign}z.{digits}f})"


def moved(change: Finding) -> str:
    """A difference's verdict. One that is clear of zero is sure, even if it may lie within the tolerance."""
    if change.verdict == "same" or change.low <= 0 <= change.high:
        return "about the same" if change.verdict == "same" else "undecided"
    way = "rises" if change.low > 0 else "falls"
    return f"surely {way}, perhaps by little" if change.verdict == "undecided" else way


def was_and_now(change: Mapping[str, Any]) -> list[str]:
    both = ["" if change[when] is None else str(change[when]) for when in ("was", "now")]
    if max(map(len, both)) <= LONGEST_VALUE:
        return both
    start = max(_alike(*both) - CONTEXT, 0)
    tail = max(_alike(*(text[start:][::-1] for text in both)) - CONTEXT, 0)
    ends = [min(len(text) - tail, start + 2 * LONGEST_VALUE) for text in both]
    return ["…" * bool(start) + text[start:end] + "…" * (end < len(text)) for text, end in zip(both, ends, strict=True)]


def _alike(one: str, other: str) -> int:
    return next((at for at, (a, b) in enumerate(zip(one, other, strict=False)) if a != b), min(len(one), len(other)))


def change(of: Mapping[str, Any]) -> str:
    if of["was"] is None or of["now"] is None:
        return f"{of['key']} {'added' if of['was'] is None else 'removed'}"
    was, now = (" ".join(text.split()) for text in was_and_now(of))
    was, now = (f'"{text}"' if isinstance(of["now"], str) else text for text in (was, now))
    return f"{of['key']} from {was} to {now}"


def listing(items: Iterable[str], most: int = 6) -> str:
    names = list(items)
    if len(names) > most:
        names[most - 1 :] = [f"{len(names) - most + 1} more"]
    return " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))


def clauses(items: Iterable[str], most: int) -> str:
    """For items that may have commas of their own."""
    names = list(items)
    return "; ".join([*names[:most], f"and {len(names) - most} more"] if len(names) > most + 1 else names)


def superlative(what: str, findings: Sequence[Finding], sign: int = 1) -> str:
    """Names one only if its interval is clear of all the others'."""
    names = [each.subject for each in leaders(findings, sign)]
    if len(names) == len(findings) > 1:
        return f"{what} takes more games to tell"
    return f"{what} is {'one of ' * (len(names) > 1)}{listing(names, 4)}"


def capital(text: str) -> str:
    return text[:1].upper() + text[1:]


def counted(number: int, noun: str) -> str:
    return f"{number:,} {noun}{'s' * (number != 1)}"


def mode(players: int, level: str | None = None) -> str:
    return ("solo" if players == 1 else counted(players, "player")) + (f" at {level}" if level else "")


def solo(players: int) -> str:
    """What a game against the game itself is called."""
    return "solo" if players == 1 else "co-operative"


def named(finding: Finding) -> str:
    """A finding's subject as a sentence or a label has it."""
    return called(finding.get("of", finding.topic), finding.subject)


def called(topic: str, subject: str) -> str:
    return f"{topic.capitalize()} {subject}" if topic in ("seat", "team") else subject


def key(name: str) -> str:
    """A config key in words, for a chart or for a reader who will not type it."""
    return re.sub(r"[._]", " ", re.sub(r"\.(\d+)$", r" #\1", name))


def bots(text: str) -> str:
    """With each strategy's options in words: `greedy:mistakes=0.3` reads `greedy (30% mistakes)`."""

    def spelt(spec: re.Match[str]) -> str:
        options = re.sub(r"mistakes=(\d*\.?\d+)", lambda share: f"{float(share[1]) * 100:g}% mistakes", spec[1])
        return f" ({re.sub('[=_]', ' ', options).replace(',', ', ')})"

    return re.sub(r"(?<=\w):(\w+=[^\s,]*\w(?:,\w+=[^\s,]*\w)*)", spelt, text)


def distinct(items: Iterable[str]) -> list[str]:
    return list(dict.fromkeys(items))
