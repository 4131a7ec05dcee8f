"""One page that links the stored runs and experiments, and charts each win rate over the versions of a game."""

import os
import textwrap
from collections.abc import Iterator, Sequence
from pathlib import Path
from typing import Any
from urllib.parse import quote

from simlab.analysis.findings import Finding, about
from simlab.analysis.versions import Version
from simlab.errors import BadInput, Failure, trouble
from simlab.notices import escaped
from simlab.report import charts, versions, words
from simlab.report.blocks import Chart
from simlab.report.html import page
from simlab.runs.parts import write_whole

MARK = b'<meta name="generator" content="simlab">'
MOST_CHARTED, MOST_UPRIGHT, LONGEST_TICK = 24, 5, 22
_PAGES = ("report.html", "publisher.html")
_SUBJECTS = {
    "difficulty": "The win rate against the game",
    "character": "Characters",
    "seat": "Seats",
    "team": "Teams",
    "strategy": "Strategies",
}


def is_ours(path: Path) -> bool:
    return path.is_file() and MARK in path.read_bytes()


def write_index(path: Path, listed: Sequence[Version]) -> None:
    if os.path.lexists(path) and not is_ours(path):
        raise BadInput(f"{path} is not a page that simlab wrote. Move it, and try again.")
    games = []
    for game in words.distinct(each.game for each in reversed(listed)):
        own = list(enumerate((each for each in listed if each.game == game), 1))
        title = next((each.title for _, each in reversed(own) if each.title), game)
        games.append({"title": title, "rows": [_row(*each, path) for each in own], "charts": list(_charts(own))})
    try:
        write_whole({path: page("index.html.jinja", games=games)})
    except OSError as error:
        raise Failure(f"Cannot write {path}: {trouble(error)}.") from None


def _row(number: int, version: Version, index: Path) -> dict[str, Any]:
    entry = version.entry
    pages = [os.path.relpath(path, index.parent) for name in _PAGES if (path := entry.path / name).is_file()]
    return {
        "number": number,
        "link": pages and quote(Path(pages[0]).as_posix(), errors="surrogateescape"),
        "name": entry.label or entry.path.name,
        "date": f"{entry.date:%Y-%m-%d %H:%M}",
        "what": ", ".join(filter(None, [entry.command, versions.mode(version)])),
        "changes": words.capital(versions.changes(version)),
        "bots": versions.bots(version),
        "games": f"{version.games:,}" * bool(version.games),
        "seed": "" if version.seed is None else version.seed,
        "cards": escaped(version.cards),
        "headline": versions.headline(version),
    }


def _charts(numbered: Sequence[tuple[int, Version]]) -> Iterator[Chart]:
    """Only runs at one table, by the same bots, can be set side by side."""
    tables: dict[str, list[tuple[int, Version]]] = {}
    for number, version in numbered:
        tables.setdefault(f"{versions.mode(version)}, {versions.bots(version)}", []).append((number, version))
    for table, runs in tables.items():
        for topic, subjects in _SUBJECTS.items():
            having = [(number, each) for number, each in runs if about(each.rates, topic)][-MOST_CHARTED:]
            if len(having) > 1:
                yield _chart(f"{subjects}, version by version ({table})", topic, having)


def _chart(title: str, topic: str, runs: Sequence[tuple[int, Version]]) -> Chart:
    series: dict[str, list[tuple[float, Finding]]] = {}
    for place, (_, version) in enumerate(runs):
        for rate in about(version.rates, topic):
            series.setdefault(words.named(rate), []).append((place, rate))
    evens = {rate.get("expected") for dots in series.values() for _, rate in dots}
    curves = charts.curves(series, "Version, as numbered in the table", line=evens.pop() if len(evens) == 1 else None)
    ticks = [f"{number} {each.entry.label}".strip() for number, each in runs]

    def draw(axes: Any) -> None:
        curves(axes)
        if len(ticks) > MOST_UPRIGHT:
            axes.set_xticks(range(len(ticks)), [tick[:LONGEST_TICK] for tick in ticks], rotation=45, ha="right")
        else:
            axes.set_xticks(range(len(ticks)), [textwrap.fill(tick, 12, max_lines=3) for tick in ticks])

    return Chart(title, f"Curves with bands. {title}.", draw, 3.6)
