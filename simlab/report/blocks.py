"""The pieces of a report, which every output format renders in its own way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any


@dataclass(frozen=True)
class Sentence:
    text: str
    weight: float = 0.0
    """How big a problem it is, in win rate. The report opens with the worst."""
    command: str = ""
    """What to try next."""


@dataclass(frozen=True)
class Table:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    main: bool = False
    """Shown in the terminal too."""


@dataclass(frozen=True)
class Chart:
    title: str
    """States the finding."""
    alt: str
    draw: Callable[[Any], None]
    """Draws on matplotlib axes."""
    height: float = 3.2


@dataclass(frozen=True)
class Section:
    title: str
    note: str = ""
    sentences: Sequence[Sentence] = field(default_factory=list)
    charts: Sequence[Chart] = field(default_factory=list)
    tables: Sequence[Table] = field(default_factory=list)


@dataclass(frozen=True)
class Document:
    title: str
    subtitle: str
    sentences: Sequence[Sentence]
    warnings: Sequence[str]
    sections: Sequence[Section]
    basis: Sequence[str]
    """Which bots and components the figures describe."""
    cover: Sequence[str] = ()
    """Paragraphs between the title and the findings."""

    @property
    def charts(self) -> list[Chart]:
        return [chart for section in self.sections for chart in section.charts]
