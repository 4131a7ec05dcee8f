"""A report as one HTML file that needs nothing else. Every text is escaped, and charts are images."""

import base64
from pathlib import Path
from typing import Any

from jinja2 import Environment, FileSystemLoader, StrictUndefined

from simlab.report.blocks import Chart, Document
from simlab.report.figures import image_of

LONG_TABLE = 12
"""A table of this many rows can be sorted and filtered."""


def render(document: Document) -> bytes:
    return page("report.html.jinja", document=document, long=LONG_TABLE, main=document.main_chart)


def page(template: str, **values: Any) -> bytes:
    environment = Environment(
        loader=FileSystemLoader(Path(__file__).parent),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    return environment.get_template(template).render(image=_image, **values).encode()


def _image(chart: Chart) -> str:
    return "data:image/svg+xml;base64," + base64.b64encode(image_of(chart, "svg")).decode()
