"""A report as a PDF, on A4."""

import io
from collections.abc import Iterator
from functools import cache
from itertools import groupby
from pathlib import Path
from typing import Any
from xml.sax.saxutils import escape

import matplotlib as mpl
from reportlab import platypus
from reportlab.lib import colors
from reportlab.lib.pagesizes import A4
from reportlab.lib.styles import ParagraphStyle
from reportlab.pdfbase import cidfonts, pdfmetrics, ttfonts

from simlab.report.blocks import Chart, Document, Table
from simlab.report.figures import image_of

MARGIN, CHART_WIDTH, CELL_PADDING = 50, 420, 4
TEXT_WIDTH = A4[0] - 2 * MARGIN - 12
PLAIN, BOLD, MONO = "DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono"
# Every PDF reader supplies these two, so they need no file.
HAN, HANGUL = "STSong-Light", "HYSMyeongJo-Medium"

TITLE = ParagraphStyle("title", fontName=BOLD, fontSize=18, leading=23, spaceAfter=4)
HEADING = ParagraphStyle("heading", fontName=BOLD, fontSize=13, leading=17, spaceBefore=18, keepWithNext=True)
BODY = ParagraphStyle("body", fontName=PLAIN, fontSize=10, leading=14, spaceBefore=6)
QUIET = ParagraphStyle("quiet", BODY, fontSize=8.5, leading=12, textColor=colors.dimgrey)
NOTE = ParagraphStyle("note", QUIET, keepWithNext=True)
CODE = ParagraphStyle("code", QUIET, fontName=MONO, fontSize=8, spaceBefore=1, leftIndent=12)
WARNING = ParagraphStyle("warning", BODY, backColor=colors.oldlace, borderPadding=3, spaceBefore=10)
CAPTION = ParagraphStyle("caption", BODY, fontName=BOLD, fontSize=9, spaceBefore=12, keepWithNext=True)
CELL = ParagraphStyle("cell", fontName=PLAIN, fontSize=7.5, leading=9.5)


def render(document: Document) -> bytes:
    buffer = io.BytesIO()
    margins = {f"{side}Margin": MARGIN for side in ("left", "right", "top", "bottom")}
    pages = platypus.SimpleDocTemplate(buffer, pagesize=A4, title=document.title, invariant=True, **margins)
    pages.build(list(_story(document)), onLaterPages=_number)
    return buffer.getvalue()


def _story(document: Document) -> Iterator[Any]:
    yield from (_paragraph(document.title, TITLE), _paragraph(document.subtitle, QUIET))
    yield from (_paragraph(line, BODY) for line in document.cover)
    for sentence in document.sentences:
        yield _paragraph(f"\N{BULLET} {sentence.text}", BODY)
        if sentence.command:
            yield _paragraph(f"Try: {sentence.command}", CODE)
        if sentence.takes:
            yield _paragraph(sentence.takes, CODE)
    yield from (_paragraph(warning, WARNING) for warning in document.warnings)
    yield _paragraph(" ".join(document.basis), QUIET)
    yield _paragraph("Contents: " + "; ".join(section.title for section in document.sections) + ".", QUIET)
    for section in document.sections:
        yield from (_paragraph(section.title, HEADING), _paragraph(section.note, NOTE))
        yield from map(_image, section.charts)
        for table in section.tables:
            yield from (_paragraph(table.title, CAPTION), _table(table))


def _number(canvas: Any, pages: Any) -> None:
    canvas.setFont(PLAIN, 8)
    canvas.drawCentredString(A4[0] / 2, MARGIN / 2, str(pages.page))


def _image(chart: Chart) -> Any:
    image = platypus.Image(io.BytesIO(image_of(chart, "png")), CHART_WIDTH, A4[1] - 4 * MARGIN, kind="proportional")
    image.hAlign, image.spaceBefore = "LEFT", 10
    return image


def _table(table: Table) -> Any:
    """Columns are as wide as their cells, and shrink alike where the page is too narrow."""
    rows = [table.headings, *table.rows]
    columns = ([*heading.split(), *cells] for heading, *cells in zip(*rows, strict=True))
    widths = [max(map(_width, texts), default=0) + 2 * CELL_PADDING + 1 for texts in columns]
    scale = min(TEXT_WIDTH / sum(widths), 1.3)
    style = [
        ("LINEBELOW", (0, 0), (-1, -1), 0.25, colors.lightgrey),
        ("LINEBELOW", (0, 0), (-1, 0), 0.75, colors.grey),
        *((side, (0, 0), (-1, -1), CELL_PADDING * min(scale, 1)) for side in ("LEFTPADDING", "RIGHTPADDING")),
    ]
    cells = [[_paragraph(cell, CELL) for cell in row] for row in rows]
    return platypus.Table(cells, [width * scale for width in widths], style=style, repeatRows=1, hAlign="LEFT")


def _width(text: str) -> float:
    return sum(pdfmetrics.stringWidth(run, font or PLAIN, CELL.fontSize) for font, run in _runs(text))


def _paragraph(text: str, style: Any) -> Any:
    marked = (f'<font name="{font}">{escape(run)}</font>' if font else escape(run) for font, run in _runs(text))
    return platypus.Paragraph("".join(marked), style)


def _runs(text: str) -> list[tuple[str, str]]:
    """Each stretch of text, with its font if the usual one lacks its letters."""
    known = _load_fonts()

    def font(letter: str) -> str:
        return "" if ord(letter) in known or letter.isspace() else HANGUL if "\uac00" <= letter <= "\ud7a3" else HAN

    return [(name, "".join(letters)) for name, letters in groupby(text, font)]


@cache
def _load_fonts() -> frozenset[int]:
    """Returns the letters that the usual font has."""
    for name in (PLAIN, BOLD, MONO):
        pdfmetrics.registerFont(ttfonts.TTFont(name, Path(mpl.get_data_path(), "fonts", "ttf", f"{name}.ttf")))
    for name in (HAN, HANGUL):
        pdfmetrics.registerFont(cidfonts.UnicodeCIDFont(name))
    return frozenset(pdfmetrics.getFont(PLAIN).face.charToGlyph)
