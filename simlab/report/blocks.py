"""The pieces of a report, which every output format renders in its own way."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, field
from typing import Any

MINUTE, HOUR = 60, 3600
ANSWER = 10.0
"""From this weight up, a sentence answers the command's question, and comes before any problem."""
REPORT = "report"


class Command(str):
    """A line to paste, which knows about how long it will run."""

    seconds: float

    def __new__(cls, line: str, seconds: float = 0.0) -> "Command":
        command = super().__new__(cls, line)
        command.seconds = seconds
        return command


@dataclass(frozen=True)
class Sentence:
    text: str
    weight: float = 0.0
    """How big a problem it is, in win rate. The report opens with the worst."""
    command: str = ""
    """What to try next."""
    problem: bool = False
    """It tells of a sure fault in the game."""
    otherwise: Sequence[str] = ()
    """What else to try, if the report has suggested the command already."""

    @property
    def takes(self) -> str:
        """The command's time, if it is over a minute."""
        seconds = self.command.seconds if isinstance(self.command, Command) else 0.0
        size, unit = (HOUR, "hour") if seconds >= 2 * HOUR else (MINUTE, "minute")
        count = round(float(f"{seconds / size:.2g}"))
        return f"That takes about {count:,} {unit}{'s' * (count > 1)} here." if seconds > MINUTE else ""


@dataclass(frozen=True)
class DataTable:
    title: str
    headings: Sequence[str]
    rows: Sequence[Sequence[str]]
    main: bool = False
    """Shown in the terminal too."""
    charted: bool = False
    """A chart shows the same, so a page folds it away."""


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
    tables: Sequence[DataTable] = field(default_factory=list)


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
    scorecard: DataTable | None = None
    brief: bool = False
    """The terminal gets one screen of it."""
    stem: str = REPORT
    """Of its files' names."""

    @property
    def opening(self) -> list[tuple[str, list[Sentence]]]:
        """The sentences under their headings, which only a report with a scorecard or a problem needs."""
        answer = [each for each in self.sentences if each.weight >= ANSWER]
        worst = [each for each in self.sentences if each.problem and each not in answer]
        rest = [each for each in self.sentences if each not in (*answer, *worst)]
        groups = [
            ("", answer),
            (f"The worst problem{'s' * (len(worst) > 1)}", worst),
            ("Also" if worst or answer else "Findings" if self.scorecard else "", rest),
        ]
        return [(heading, sentences) for heading, sentences in groups if sentences]

    @property
    def main_chart(self) -> Chart | None:
        """The first of the section that the report opens with."""
        leading = [each.text for each in self.sentences[:1]]
        own = (each for each in self.sections if any(one.text in leading for one in each.sentences))
        return next((chart for each in (*own, *self.sections) for chart in each.charts), None)

    @property
    def charts(self) -> list[Chart]:
        return [chart for section in self.sections for chart in section.charts]
