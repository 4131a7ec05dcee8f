"""The few kinds of chart that reports are made of, in one style."""

import re
import textwrap
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import numpy as np

from simlab.analysis.findings import Finding
from simlab.report import words

Draw = Callable[[Any], None]

# Okabe and Ito's colours, then some of Paul Tol's: distinct under the common kinds of colour blindness.
COLOURS = (
    *("#0072B2", "#E69F00", "#009E73", "#CC79A7", "#56B4E9", "#D55E00", "#332288", "#999933"),
    *("#882255", "#BBBBBB", "#44AA99", "#F0E442", "#555555", "#AA4499", "#DDCC77", "#117733"),
)
SHADES = ("#E69F00", "#35A779", "#31688E", "#440154")
MARKERS = "osD^v<>P"
INK, GREY, FAINT = "#333333", "#888888", "#E4E4E4"
LONGEST_LABEL, MOST_DOTS_NAMED = 40, 12


def colour(index: int) -> str:
    return COLOURS[index % len(COLOURS)]


def cast_colours(characters: Sequence[str]) -> dict[str, str]:
    """By a character's row in the config, so that it keeps its colour whoever else plays."""
    return {name: colour(index) for index, name in enumerate(characters)}


def shades(names: Sequence[str]) -> dict[str, str]:
    """For series that have an order."""
    return {name: SHADES[index * (len(SHADES) - 1) // max(len(names) - 1, 1)] for index, name in enumerate(names)}


def ramp(count: int) -> list[Any]:
    """For more steps than SHADES has, from dark to light."""
    from matplotlib import colormaps

    return list(colormaps["viridis"](np.linspace(0, 0.95, count)))


def height_for(rows: int) -> float:
    return 1.0 + 0.27 * rows


def _short(labels: Sequence[str]) -> list[str]:
    return [re.sub(f"(.{{{LONGEST_LABEL - 1}}})..+", r"\1…", words.bots(label)) for label in labels]


def _as_percent(axis: Any, signed: bool = False) -> None:
    axis.set_major_formatter(lambda value, _: f"{round(value * 100, 2) + 0:{'+' * signed}g}" + "%" * (not signed))


def _name_ticks(axes: Any, ticks: Sequence[str]) -> None:
    lines = [textwrap.fill(tick, max(60 // len(ticks), 8), break_long_words=False) for tick in _short(ticks)]
    axes.set_xticks(range(len(ticks)), lines, fontsize=9)


def _legend(axes: Any, handles: Sequence[Any], labels: Sequence[str]) -> None:
    """Handles are passed, as matplotlib would drop a label that starts with an underscore."""
    columns = max(1, min(len(labels), 56 // (max(map(len, _short(labels))) + 6)))
    axes.figure.legend(handles, _short(labels), loc="outside lower center", ncols=columns, frameon=False)


def intervals(
    findings: Sequence[Finding],
    labels: Sequence[str],
    axis: str,
    line: float | None = None,
    tolerance: float = 0.0,
    colours: Sequence[str] | None = None,
    signed: bool = False,
    percent: bool = True,
    ticks: Sequence[str] = (),
    beside: Sequence[Finding] = (),
    marks: Sequence[float] = (),
) -> Draw:
    """A dot and its interval for each finding, with the fair line and the band that counts as fair.

    The axis has room for the findings `beside`, so that their charts share it. `marks` are a line for each row.
    """

    def draw(axes: Any) -> None:
        if line is not None:
            axes.axvspan(line - tolerance, line + tolerance, color=FAINT, zorder=0)
            axes.axvline(line, color=INK, linewidth=1, linestyle="--")
        rows, shades = range(len(findings)), colours or COLOURS[0]
        values, lows, highs = ([each.figure[part] for each in findings] for part in range(3))
        axes.update_datalim([(end, 0) for each in beside for end in (each.low, each.high)])
        for row, mark in enumerate(marks):
            axes.vlines(mark, row - 0.5, row + 0.5, INK, "--", linewidth=1)
        axes.hlines(rows, lows, highs, shades)
        for places, marker in ((lows, "|"), (highs, "|"), (values, "o")):
            axes.scatter(places, rows, color=shades, marker=marker, linewidths=1, zorder=2)
        axes.set_yticks(range(len(labels)), _short(labels))
        axes.set_ylim(len(labels) - 0.4, -0.6)
        axes.set_xlabel(axis)
        axes.grid(axis="y", color=FAINT, linewidth=0.5)
        if ticks:
            _name_ticks(axes, ticks)
            axes.set_xlim(-0.3, len(ticks) - 0.7)
        elif percent:
            _as_percent(axes.xaxis, signed)

    return draw


def scatter(dots: Sequence[tuple[float, Finding, str]], line: Mapping[float, float], axis: str, value: str) -> Draw:
    """Each dot is (x, finding, colour). Those at one x stand side by side, and those that are not grey are named."""

    def draw(axes: Any) -> None:
        xs, line_height = sorted(line), np.ptp([(each.low, each.high) for _, each, _ in dots]) / 25
        axes.plot(xs, [line[x] for x in xs], color=INK, linewidth=1, linestyle="--")
        for x in xs:
            here = sorted((dot for dot in dots if dot[0] == x), key=lambda dot: dot[1].estimate)
            last_named = {-1: -np.inf, 1: -np.inf}
            for at, (_, each, shade) in enumerate(here):
                place = x + (at - (len(here) - 1) / 2) * min(np.diff(xs)) * 0.6 / max(len(here), 4)
                axes.vlines(place, each.low, each.high, color=shade, alpha=0.35)
                axes.plot(place, each.estimate, "o", color=shade, markersize=5)
                side = -1 if at < (len(here) - 1) / 2 else 1
                if shade != GREY or (len(dots) <= MOST_DOTS_NAMED and each.estimate > last_named[side] + line_height):
                    last_named[side] = each.estimate
                    where = {"xytext": (5 * side, 0), "textcoords": "offset points", "va": "center"}
                    (name,) = _short([each.subject])
                    axes.annotate(name, (place, each.estimate), ha="left" if side > 0 else "right", fontsize=8, **where)
        axes.margins(x=0.14)
        axes.set_xticks(xs if len(xs) <= MOST_DOTS_NAMED else axes.get_xticks()[1:-1])
        axes.set_xlabel(axis)
        axes.set_ylabel(value)
        _as_percent(axes.yaxis, signed=True)

    return draw


def heat_map(
    cells: Mapping[tuple[str, str], float],
    rows: Sequence[str],
    columns: Sequence[str],
    centre: float | None,
    axis: str = "",
    key: str = "Win rate",
) -> Draw:
    """Shares, written in their cells. With a centre, blue is above it and red below."""

    def draw(axes: Any) -> None:
        values = np.array([[cells.get((row, column), np.nan) for column in columns] for row in rows])
        reach = max(np.nanmax(abs(values - (centre or 0))), 0.1) * 1.7
        low, high = (0, reach) if centre is None else (centre - reach, centre + reach)
        shading = "Blues" if centre is None else "RdBu"
        mesh = axes.pcolormesh(values, cmap=shading, vmin=low, vmax=high, edgecolors="white")
        scale = axes.figure.colorbar(mesh, ax=axes, label=key, aspect=4 * len(rows) + 4)
        scale.ax.set_ylim(max(low, 0), min(high, 1))
        _as_percent(scale.ax.yaxis)
        for (row, column), value in np.ndenumerate(values):
            if not np.isnan(value):
                axes.text(column + 0.5, row + 0.5, f"{value:.1%}", ha="center", va="center", fontsize=9)
        slanted = {"rotation": 30, "ha": "right"} if max(map(len, columns)) * len(columns) > 44 else {}
        axes.set_xticks(np.arange(len(columns)) + 0.5, _short(columns), **slanted)
        axes.set_yticks(np.arange(len(rows)) + 0.5, _short(rows))
        axes.set_xlabel(axis)
        axes.invert_yaxis()
        axes.tick_params(length=0)
        axes.spines[:].set_visible(False)

    return draw


def stacked(
    cells: Mapping[tuple[str, str], float],
    rows: Sequence[str],
    parts: Sequence[str],
    axis: str,
    shares: bool = False,
    colours: Sequence[Any] = (),
) -> Draw:
    """One bar a row. Negative parts stack to the left."""

    def draw(axes: Any) -> None:
        right, left, handles = np.zeros(len(rows)), np.zeros(len(rows)), []
        for index, part in enumerate(parts):
            widths = np.array([cells.get((row, part), 0.0) for row in rows])
            starts = np.where(widths < 0, left, right)
            shade = colours[index] if colours else colour(index)
            handles.append(axes.barh(range(len(rows)), widths, left=starts, color=shade, edgecolor="white"))
            right, left = right + widths.clip(min=0), left + widths.clip(max=0)
        axes.set_yticks(range(len(rows)), _short(rows))
        axes.set_ylim(len(rows) - 0.4, -0.6)
        axes.set_xlabel(axis)
        if shares:
            axes.set_xlim(0, 1)
            _as_percent(axes.xaxis)
        _legend(axes, handles, parts)

    return draw


def histograms(series: Mapping[str, Mapping[int, int]], axis: str, line: float | None = None) -> Draw:
    def draw(axes: Any) -> None:
        values = [value for counts in series.values() for value in counts]
        width = (max(values) - min(values)) // 60 + 1
        edges, handles = np.arange(min(values) // width * width, max(values) + width + 1, width) - 0.5, []
        for index, counts in enumerate(series.values()):
            heights = np.histogram(list(counts), edges, weights=list(counts.values()))[0] / sum(counts.values())
            axes.stairs(heights, edges, fill=True, color=colour(index), alpha=0.7 if len(series) == 1 else 0.12)
            handles.append(axes.stairs(heights, edges, color=colour(index), linewidth=1.5))
        if line is not None:
            axes.axvline(line, color=INK, linewidth=1, linestyle="--")
        axes.set_xlabel(axis)
        axes.set_ylabel("Share")
        axes.xaxis.get_major_locator().set_params(integer=True, min_n_ticks=1)
        _as_percent(axes.yaxis)
        if len(series) > 1:
            _legend(axes, handles, list(series))

    return draw


def curves(
    series: Mapping[str, Sequence[tuple[float, Finding]]],
    axis: str,
    ticks: Sequence[str] = (),
    marks: Mapping[str, float] | None = None,
    line: float | None = None,
    value: str = "Win rate",
    colours: Mapping[str, str] | None = None,
    percent: bool = True,
    whole: bool = False,
) -> Draw:
    """A line and band for each series of (x, finding). `ticks` name the places 0, 1, 2, ... `whole` is 0 to 100%."""

    def draw(axes: Any) -> None:
        handles = []
        for index, (name, dots) in enumerate(series.items()):
            xs, shade = [x for x, _ in dots], (colours or {}).get(name, colour(index))
            axes.fill_between(
                xs,
                [each.low for _, each in dots],
                [each.high for _, each in dots],
                color=shade,
                alpha=0.15,
                linewidth=0,
            )
            marker = MARKERS[index % len(MARKERS)] if len(xs) < 15 else ""
            handles += axes.plot(xs, [each.estimate for _, each in dots], color=shade, marker=marker, markersize=5)
        for name, x in (marks or {}).items():
            axes.axvline(x, color=FAINT, zorder=0)
            axes.annotate(
                name, (x, 1), xycoords=axes.get_xaxis_transform(), rotation=90, ha="right", va="top", fontsize=8
            )
        if line is not None:
            axes.axhline(line, color=INK, linewidth=1, linestyle="--")
        if whole:
            axes.set_ylim(-0.02, 1.02)
        if ticks:
            _name_ticks(axes, ticks)
        axes.set_xlabel(axis)
        axes.set_ylabel(value)
        if not ticks and all(float(x).is_integer() for dots in series.values() for x, _ in dots):
            axes.xaxis.get_major_locator().set_params(integer=True)
        axes.grid(axis="y", color=FAINT, linewidth=0.5)
        if percent:
            _as_percent(axes.yaxis)
        _legend(axes, handles, list(series))

    return draw
