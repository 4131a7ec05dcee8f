"""What a report says first: the worst problems, the rest in brief, and which version of the game it is about."""

from collections.abc import Iterable, Iterator
from dataclasses import replace
from datetime import date
from typing import Any

from simlab.analysis.result import Result
from simlab.analysis.versions import begun, changes_of
from simlab.report import words
from simlab.report.blocks import ANSWER, DataTable, Section, Sentence
from simlab.runs.catalogue import entries

MOST_SENTENCES, MOST_PROBLEMS, MOST_CHANGES = 10, 3, 6


def opening(sentences: Iterable[Sentence]) -> list[Sentence]:
    """Only the worst few stay marked as problems. No command is suggested twice."""
    ranked = sorted(sentences, key=lambda each: -each.weight)
    answer = [each for each in ranked if each.weight >= ANSWER]
    worst = answer + [each for each in ranked if each.problem and each not in answer][:MOST_PROBLEMS]
    rest = [replace(each, problem=False, otherwise=()) for each in ranked if each not in worst]
    said: list[Sentence] = []
    for each in [*worst, *rest][: MOST_SENTENCES + max(len(answer) - 1, 0)]:
        fresh = (line for line in (each.command, *each.otherwise) if all(line != one.command for one in said))
        said.append(replace(each, command=next(fresh, "")))
    return said


def today() -> str:
    return f"{date.today().day} {date.today():%B %Y}"


def version(result: Result, with_keys: bool = True) -> str:
    """What differs from the config that the game comes with. In a comparison, that is said of the base."""
    run, whose = result.runs[0], "The base" if result.command == "compare" else "This version"
    if not run.facts["edited"]:
        return f"{whose} has the game's own config, unchanged."
    if not (changes := changes_of(run.manifest)):
        return f"{whose} differs from the game's own config."
    count = max(run.facts.get("changed", 0), len(changes))
    text = f"{whose} changes {words.counted(count, 'value')} of the game's own config"
    if not with_keys:
        return f"{text}."
    if count > MOST_CHANGES:
        changes.sort(key=_changes_before(result).__contains__)
    more = [f"{count - MOST_CHANGES} more, which the report lists under Changes"] * (count > MOST_CHANGES)
    return f"{text}: {words.listing([*map(words.change, changes[:MOST_CHANGES]), *more], MOST_CHANGES + 1)}."


def _changes_before(result: Result) -> list[dict[str, Any]]:
    """Those of the game's run before this one, in the same folder."""
    found: list[dict[str, Any]] = []
    for entry in sorted(entries(result.folder.parent), key=begun):
        if entry.path == result.folder:
            break
        if entry.summary.get("game") == result.runs[0].manifest["game"]:
            found = entry.summary.get("changes", [])
    return found


def changes_section(result: Result) -> Iterator[Section]:
    changes = changes_of(result.runs[0].manifest)
    if len(changes) > MOST_CHANGES:
        rows = [[each["key"], *words.was_and_now(each)] for each in changes]
        yield Section("Changes", tables=[DataTable("From the game's own config", ["Key", "Was", "Now"], rows)])
