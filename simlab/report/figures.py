"""A chart as a matplotlib figure, and as the bytes of an image."""

import io
import re
import textwrap
import warnings
from functools import cache
from typing import Any

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.figure import Figure

from simlab.report.blocks import Chart, Document

WIDTH = 6.0
"""In inches. Any wider, and the text is too small on a phone."""
TITLE_COLUMNS = 60
CHARTS = "charts"
CJK_FONTS = ("Noto Sans CJK JP", "Noto Sans CJK SC", "Hiragino Sans", "Yu Gothic", "Microsoft YaHei", "Malgun Gothic")
# Names are the user's: no $...$ is maths, and SVG text stays text, so the reader's own fonts draw any script.
STYLE = {
    "text.parse_math": False,
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "simlab",
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
}


@cache
def _style() -> Any:
    """A PNG needs an installed font for each script."""
    installed = {font.name for font in font_manager.fontManager.ttflist}
    return STYLE | {"font.family": ["sans-serif", *(name for name in CJK_FONTS if name in installed)]}


def figure_of(chart: Chart) -> Figure:
    with mpl.rc_context(_style()):
        title = textwrap.wrap(chart.title, TITLE_COLUMNS)
        figure = Figure(figsize=(WIDTH, chart.height + 0.22 * len(title)), layout="constrained")
        figure.suptitle("\n".join(title), x=0.01, ha="left", fontsize=11, fontweight="bold")
        chart.draw(figure.add_subplot())
    return figure


def image_of(chart: Chart, kind: str) -> bytes:
    """`kind` is svg or png."""
    buffer = io.BytesIO()
    with mpl.rc_context(_style()), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure_of(chart).savefig(buffer, format=kind, dpi=150, metadata={"Date": None} if kind == "svg" else None)
    return buffer.getvalue()


def chart_names(document: Document, kind: str) -> list[str]:
    """A file for each chart, named after its section: a title changes with the finding."""
    return [
        f"{CHARTS}/{at:02}-{'-'.join(re.findall('[a-z0-9]+', section.title.lower()))[:40] or 'chart'}-{number}.{kind}"
        for at, section in enumerate(document.sections, 1)
        for number in range(1, len(section.charts) + 1)
    ]


def chart_files(document: Document, kind: str) -> dict[str, bytes]:
    return dict(zip(chart_names(document, kind), (image_of(chart, kind) for chart in document.charts), strict=True))
