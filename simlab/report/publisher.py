"""A run or a study in two pages, for a reader who has no simlab: no commands, no keys and no tables of figures."""

import re
from collections.abc import Iterator
from dataclasses import replace

from simlab.analysis.result import Result
from simlab.report import words
from simlab.report.blocks import Chart, Document, Section, Sentence
from simlab.report.formats import PUBLISHER
from simlab.report.sections import balance, difficulty, feel, luck, shape

PAGE_INCHES, TITLE_INCHES = 8.4, 0.5
"""The height of all the charts, and what each takes beyond its own."""


def for_publisher(document: Document, result: Result) -> Document:
    assert document.scorecard
    main = result.parts.get(str(result.runs[0].players), result)
    solo = [next(difficulty.sections(result.parts["solo"]))] if "solo" in result.parts else [*shape.solo_section(main)]
    plays = [*feel.sections(main), *luck.luck_section(result)]
    said = [each for each in document.sentences if each.problem]
    said += [Sentence(shape.length(main) + "."), *(each for section in plays for each in section.sentences)]
    figures = [section.charts[0] for section in (*balance.sections(main), *solo, *plays)]
    rows = [[side, reading, words.bots(why)] for side, reading, why in document.scorecard.rows]
    return replace(
        document,
        sentences=[Sentence(words.bots(each.text), problem=each.problem) for each in said],
        # What follows a warning's first sentence is its remedy, and what follows "nothing" is a list of keys.
        warnings=[re.split(r"\.(?: |$)|(?<=did nothing):", each)[0] + "." for each in document.warnings],
        sections=[Section("In pictures", charts=list(_one_page(figures)))],
        subtitle=words.bots(document.subtitle),
        basis=list(map(words.bots, document.basis)),
        scorecard=replace(document.scorecard, rows=rows),
        stem=PUBLISHER,
    )


def _one_page(figures: list[Chart]) -> Iterator[Chart]:
    room = PAGE_INCHES
    for chart in figures:
        if chart.height + TITLE_INCHES <= room:
            room -= chart.height + TITLE_INCHES
            yield chart
