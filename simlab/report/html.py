"""A report as one HTML file that needs nothing else. Every text is escaped, and charts are images."""

import base64
from pathlib import Path

from jinja2 import Environment, StrictUndefined

from simlab.report.blocks import Chart, Document
from simlab.report.figures import image_of

TEMPLATE = Path(__file__).with_name("report.html.jinja")
LONG_TABLE = 12
"""A table of this many rows can be sorted and filtered."""


def render(document: Document) -> bytes:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    template = environment.from_string(TEMPLATE.read_text(encoding="utf-8"))
    return template.render(document=document, image=_image, long=LONG_TABLE).encode()


def _image(chart: Chart) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(image_of(chart, "svg")).decode()
