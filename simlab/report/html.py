"""A report as one HTML file that needs nothing else. Every text is escaped, and charts are images."""

import base64
from pathlib import Path
from typing import Any

from jinja2 import Environment, StrictUndefined

from simlab.report.blocks import Chart, Document
from simlab.report.figures import image_of

LONG_TABLE = 12
"""A table of this many rows can be sorted and filtered."""


def render(document: Document) -> bytes:
    return page("report.html.jinja", document=document, long=LONG_TABLE)


def page(template: str, **values: Any) -> bytes:
    environment = Environment(autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True)
    text = Path(__file__).with_name(template).read_text(encoding="utf-8")
    return environment.from_string(text).render(image=_image, **values).encode()


def _image(chart: Chart) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(image_of(chart, "svg")).decode()
