"""Puts a result's sections together, under its opening sentences."""

import re
from collections import Counter
from collections.abc import Callable, Iterable
from itertools import chain

from simlab.analysis.result import Result
from simlab.notices import escaped
from simlab.report import opening, words
from simlab.report.blocks import Document, Section
from simlab.report.formats import DESIGNER
from simlab.report.publisher import for_publisher
from simlab.report.scorecard import scorecard
from simlab.report.sections import (
    balance,
    cards,
    challenge,
    compare,
    dice,
    difficulty,
    explain,
    feel,
    impact,
    pricing,
    rulings,
    sensitivity,
    shape,
    study,
    sweep,
    tournament,
    tune,
)
from simlab.runs.plan import digest_of

_RUNGS = {
    "novice": "often misjudge a choice",
    "casual": "misjudge close choices",
    "skilled": "plan each turn to its end",
    "expert": "look on to their next turn",
    "master": "search widest and longest",
}
_KINDS: dict[str, tuple[str, list[Callable[[Result], Iterable[Section]]]]] = {
    "run": (
        "balance",
        [
            shape.solo_section,
            balance.sections,
            shape.sections,
            feel.sections,
            feel.examples,
            cards.sections,
            dice.rolls,
        ],
    ),
    "study": ("study", [study.sections]),
    "dice": ("dice", [dice.sections]),
    "difficulty": ("{} difficulty", [difficulty.sections]),
    "explain": ("explanation", [explain.sections]),
    "compare": ("comparison", [compare.sections]),
    "sweep": ("sweep", [sweep.sections]),
    "impact": ("impact of cards", [impact.sections, pricing.sections]),
    "tune": ("tuning", [tune.sections]),
    "sensitivity": ("sensitivity to stand-ins and rulings", [sensitivity.sections, rulings.tried]),
    "challenge": ("challenge", [challenge.sections]),
    "tournament": ("tournament", [tournament.sections]),
}


def document_of(result: Result, audience: str = DESIGNER) -> Document:
    (subject, makers), own = _KINDS[result.command], audience == DESIGNER
    run, summary = result.runs[0], result.as_dict()
    # The first run of a sweep or a tuning has the values that it tried, not the designer's own.
    version = [opening.version(result, own)] if result.command not in ("sweep", "tune") else []
    makers = [*makers, rulings.shipped, *[opening.changes_section] * len(version)]
    sections = list(chain.from_iterable(make(result) for make in makers))
    stand_ins, mostly = (
        _stand_ins(summary["stand_ins"], run.facts["values"]),
        2 * summary["stand_ins"] > run.facts["values"],
    )
    played = f"Played by {words.listing(summary['strategies'], 12)}. {_skill(result)}{_retrained(result)}"
    played = (played + challenge.trust(result, own)).strip()
    mode = words.mode(run.players) + f" against {run.facts['solo_bot']}" * run.solo
    mode += f" in {run.sides} teams" * (1 < run.sides < run.players)
    mode = "several player counts" if len({each.players for each in result.runs}) > 1 else mode
    subtitle = [
        escaped(run.manifest["label"]),
        words.counted(summary["games"], "game"),
        mode,
        _bots(result),
        opening.today(),
        f"seed {run.manifest['seed']}" * own,
    ]
    simlab = f"simlab {run.manifest['simlab_version']}"
    document = Document(
        result.details.get("title") or f"{run.facts['title']}: {subject.format(words.solo(run.players))}",
        ", ".join(filter(None, subtitle)),
        opening.opening(each for section in sections for each in section.sentences),
        [re.sub("`(simlab [^`]*)`", r"\1", warning) for warning in result.warnings],
        sections,
        [
            " ".join([played, *[stand_ins] * (not mostly), *version * (not run.facts["edited"])]),
            "The range in brackets after a figure is its margin of error: 19 times in 20, the truth lies within it.",
            f"{run.facts['title']}: {run.facts['credit']}. {simlab} is unofficial."
            if run.facts["credit"]
            else f"Made by {simlab}.",
        ],
        [*[stand_ins] * mostly, *_cover(result, own), *version * run.facts["edited"]],
        scorecard(result),
        result.command == "run",
    )
    return document if own else for_publisher(document, result)


def _rungs(result: Result) -> list[str]:
    """Weakest first."""
    runs = result.runs[: 1 if result.command == "challenge" else None]  # a challenger is no rung
    played = {rung for run in runs for rung in run.facts.get("rungs", {}).values()}
    return [rung for rung in _RUNGS if rung in played]


def _bots(result: Result) -> str:
    names, rungs = result.as_dict()["strategies"], _rungs(result)
    if len(names) == 1:
        return f"{rungs[0]} bots" if rungs else f"played by {names[0]}"
    return f"{rungs[0]} to {rungs[-1]} bots" if len(rungs) > 1 else ""


def _skill(result: Result) -> str:
    rungs, names = _rungs(result), result.as_dict()["strategies"]
    if same := {rung: below for run in result.runs for rung, below in run.facts.get("plays_as", {}).items()}:
        alike = words.listing(f"{rung} plays as {below}" for rung, below in same.items())
        return f"In this game {alike}, as training found no gain in the higher rung. "
    if len(rungs) == 1:
        return f"{rungs[0].capitalize()} bots {_RUNGS[rungs[0]]}: rung {list(_RUNGS).index(rungs[0]) + 1} of 5. "
    if rungs:
        return "On that ladder, " + "; ".join(f"{rung} bots {_RUNGS[rung]}" for rung in rungs) + ". "
    quick = "That is the quick look: it plays by habit and plans nothing, and skilled bots may find otherwise. "
    return quick * (names == ["greedy"])


def _retrained(result: Result) -> str:
    """Why an experiment's base may differ from a plain run of the same config."""
    first = result.runs[0].manifest
    alike = [run.manifest for run in result.runs if run.manifest["strategies"] == first["strategies"]]
    varied = any(each[key] != first[key] for each in alike for key in ("config", "difficulty"))
    shared = varied and any("net=@" in each["spec"] for each in first["strategies"])
    return (
        "They first trained on every version here, so their figures can differ a little from a plain run's. " * shared
    )


def _cover(result: Result, with_keys: bool) -> list[str]:
    """The designer's notes, and exactly which version of the game this is."""
    run, notes = result.runs[0], result.details.get("notes", "")
    if not notes and not result.details.get("title"):
        return []
    config = run.manifest["config"]
    version = (
        f"Version: {run.facts['title']}, rules {run.manifest['rules_version']}, "
        f"{'edited' if run.facts['edited'] else 'shipped'} config {digest_of(config)}, "
        f"simlab {run.manifest['simlab_version']}."
    )
    groups = Counter(key.partition(".")[0] for key in config["stand_ins"])
    where = words.listing((f"{name} ({count})" for name, count in groups.most_common()), 12)
    return [
        *filter(str.strip, notes.splitlines()),
        version + f" Its stand-ins are in {where}." * bool(groups and with_keys),
    ]


def _stand_ins(stand_ins: int, values: int) -> str:
    if not stand_ins:
        return f"None of the config's {values} values is a stand-in."
    return (
        f"{stand_ins} of the config's {values} values are stand-ins, so this describes them and not the printed game."
    )
