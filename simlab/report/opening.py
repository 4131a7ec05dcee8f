"""What a report says first: the worst problems, the rest in brief, and which version of the game it is about."""

from collections.abc import Iterable
from dataclasses import replace
from datetime import date

from simlab.report import words
from simlab.report.blocks import Sentence
from simlab.runs.stored import StoredRun

MOST_SENTENCES, MOST_PROBLEMS, MOST_CHANGES = 10, 3, 6
LONGEST_VALUE = 30


def opening(sentences: Iterable[Sentence]) -> list[Sentence]:
    """Only the worst few stay marked as problems. No command is suggested twice."""
    ranked = sorted(sentences, key=lambda each: -each.weight)
    worst = [each for each in ranked if each.problem][:MOST_PROBLEMS]
    rest = [replace(each, problem=False, otherwise=()) for each in ranked if each not in worst]
    said: list[Sentence] = []
    for each in [*worst, *rest][:MOST_SENTENCES]:
        fresh = (line for line in (each.command, *each.otherwise) if all(line != one.command for one in said))
        said.append(replace(each, command=next(fresh, "")))
    return said


def today() -> str:
    return f"{date.today().day} {date.today():%B %Y}"


def version(run: StoredRun, with_keys: bool = True) -> str:
    """What differs from the config that the game comes with."""
    changes, count = run.facts.get("changes"), run.facts.get("changed", 0)
    if not run.facts["edited"]:
        return "The config is the game's own, unchanged."
    if not changes:
        return "The config differs from the game's own."
    if not with_keys:
        return f"This version changes {words.counted(count, 'value')} of the game's own config."
    shown = [_change(*each) for each in changes[:MOST_CHANGES]]
    more = [f"{count - len(shown)} more"] * (count > len(shown))
    return f"Changed from the game's own config: {words.listing([*shown, *more], MOST_CHANGES + 1)}."


def _change(key: str, was: object, now: object) -> str:
    if was is None or now is None:
        return f"{key} {'added' if was is None else 'removed'}"
    return key if max(len(str(was)), len(str(now))) > LONGEST_VALUE else f"{key} from {was} to {now}"
