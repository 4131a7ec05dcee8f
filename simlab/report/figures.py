"""A chart as a matplotlib figure, and as the bytes of an image."""

import io
import textwrap
import warnings

import matplotlib as mpl
from matplotlib.figure import Figure

from simlab.report.blocks import Chart

WIDTH = 7.0
TITLE_COLUMNS = 72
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


def figure_of(chart: Chart) -> Figure:
    with mpl.rc_context(STYLE):  # type: ignore[arg-type]
        title = textwrap.wrap(chart.title, TITLE_COLUMNS)
        figure = Figure(figsize=(WIDTH, chart.height + 0.22 * len(title)), layout="constrained")
        figure.suptitle("\n".join(title), x=0.01, ha="left", fontsize=11, fontweight="bold")
        chart.draw(figure.add_subplot())
    return figure


def image_of(chart: Chart, kind: str) -> bytes:
    """`kind` is svg or png."""
    buffer = io.BytesIO()
    with mpl.rc_context(STYLE), warnings.catch_warnings():  # type: ignore[arg-type]
        warnings.filterwarnings("ignore", "Glyph .* missing")
        figure_of(chart).savefig(buffer, format=kind, dpi=110, metadata={"Date": None} if kind == "svg" else None)
    return buffer.getvalue()
