"""A chart as a matplotlib figure, and as the bytes of an image."""

import io
import logging
import re
import textwrap
import warnings
from functools import cache
from pathlib import Path
from typing import Any

import matplotlib as mpl
from matplotlib import font_manager
from matplotlib.figure import Figure
from matplotlib.layout_engine import ConstrainedLayoutEngine
from matplotlib.text import Text

from simlab.report import words
from simlab.report.blocks import REPORT, Chart, Document
from simlab.report.fonts import fonts_for

WIDTH = 6.0
"""In inches. Any wider, and the text is too small on a phone."""
TITLE_COLUMNS = 60
CHARTS = "charts"
# Names are the user's: no $...$ is maths, and SVG text stays text, so the reader's own fonts draw any script.
STYLE: Any = {
    "text.parse_math": False,
    "text.usetex": False,
    "svg.fonttype": "none",
    "svg.hashsalt": "simlab",
    "font.size": 10,
    "axes.spines.top": False,
    "axes.spines.right": False,
    "axes.axisbelow": True,
}
logging.getLogger("matplotlib.font_manager").setLevel(logging.ERROR)  # that a script's font has no bold


def figure_of(chart: Chart, where: str = "a chart") -> Figure:
    """`where` is what a note says that missing letters are missing from. With none, there is no note."""
    with mpl.rc_context(STYLE):
        title = textwrap.wrap(words.bots(chart.title), TITLE_COLUMNS)
        figure = Figure(figsize=(WIDTH, chart.height + 0.22 * len(title)), layout="constrained")
        figure.suptitle("\n".join(title), x=0.01, ha="left", fontsize=11, fontweight="bold")
        chart.draw(figure.add_subplot())
        # Ticks have no text until they are asked for it.
        ticks = [text for axes in figure.axes for text in (*axes.get_xticklabels(), *axes.get_yticklabels())]
        texts = [*ticks, *figure.findobj(Text)]
    if others := fonts_for((text.get_text() for text in texts), where, outlined=True):
        for text in texts:
            text.set_fontfamily(["sans-serif", *map(_family, others)])
    return figure


@cache
def _family(path: Path) -> str:
    font_manager.fontManager.addfont(path)
    return str(font_manager.get_font(path).family_name)


def image_of(chart: Chart, kind: str) -> bytes:
    """`kind` is svg or png."""
    buffer = io.BytesIO()
    with mpl.rc_context(STYLE), warnings.catch_warnings():
        warnings.filterwarnings("ignore", "Glyph .* missing|Matplotlib currently does not support")
        figure = figure_of(chart, "" if kind == "svg" else "a chart")
        # With its layout still to do, saving would draw the figure twice.
        ConstrainedLayoutEngine().execute(figure)
        figure.set_layout_engine(None)
        figure.savefig(buffer, format=kind, dpi=150, metadata={"Date": None} if kind == "svg" else None)
    return buffer.getvalue()


def chart_names(document: Document, kind: str) -> list[str]:
    """A file for each chart, named after its section: a title changes with the finding. A publisher's are 00."""
    return [
        f"{CHARTS}/{at:02}-{'-'.join(re.findall('[a-z0-9]+', section.title.lower()))[:40] or 'chart'}-{number}.{kind}"
        for at, section in enumerate(document.sections, document.stem == REPORT)
        for number in range(1, len(section.charts) + 1)
    ]


def chart_files(document: Document, kind: str) -> dict[str, bytes]:
    return dict(zip(chart_names(document, kind), (image_of(chart, kind) for chart in document.charts), strict=True))
