"""Puts a result's sections together, under its opening sentences."""

from collections.abc import Callable, Iterable
from itertools import chain

from simlab.analysis.result import Result
from simlab.report import words
from simlab.report.blocks import Document, Section
from simlab.report.sections import balance, cards, compare, dice, difficulty, impact, shape, sweep, tournament, tune

MOST_SENTENCES = 10
_KINDS: dict[str, tuple[str, list[Callable[[Result], Iterable[Section]]]]] = {
    "run": ("balance", [shape.solo_section, balance.sections, shape.sections, cards.sections]),
    "dice": ("dice", [dice.sections]),
    "difficulty": ("solo difficulty", [difficulty.sections]),
    "compare": ("comparison", [compare.sections]),
    "sweep": ("sweep", [sweep.sections]),
    "impact": ("impact of cards", [impact.sections]),
    "tune": ("tuning", [tune.tune_sections]),
    "sensitivity": ("sensitivity to stand-ins", [tune.sensitivity_sections]),
    "tournament": ("tournament", [tournament.sections]),
}


def document_of(result: Result) -> Document:
    subject, makers = _KINDS[result.command]
    run, summary = result.runs[0], result.as_dict()
    sections = list(chain.from_iterable(make(result) for make in makers))
    sentences = sorted((each for section in sections for each in section.sentences), key=lambda each: -each.weight)
    mode = f"solo against {run.facts['solo_bot']}" if run.players == 1 else words.counted(run.players, "player")
    mode = "several player counts" if len({each.players for each in result.runs}) > 1 else mode
    subtitle = [run.manifest["label"], words.counted(summary["games"], "game"), mode, f"seed {run.manifest['seed']}"]
    return Document(
        f"{run.facts['title']}: {subject}",
        ", ".join(filter(None, subtitle)),
        sentences[:MOST_SENTENCES],
        result.warnings,
        sections,
        [
            (
                f"Played by {words.listing(summary['strategies'], 12)}. "
                f"{_stand_ins(summary['stand_ins'], run.facts['values'])}"
            ),
            "Figures in brackets are 95% intervals, which hold for a whole table at once.",
            f"{run.facts['title']}: {run.facts['credit']}. simlab {run.manifest['simlab_version']} is unofficial.",
        ],
    )


def _stand_ins(stand_ins: int, values: int) -> str:
    if not stand_ins:
        return f"None of the config's {values} values is a stand-in."
    return (
        f"{stand_ins} of the config's {values} values are stand-ins, so this describes them and not the printed game."
    )
