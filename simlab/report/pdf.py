"""A report as a PDF, on A4. Lengths are in points."""

import io
import logging
import unicodedata
from collections.abc import Iterator
from datetime import UTC, datetime
from importlib.util import find_spec
from typing import NamedTuple

from fpdf import FPDF, FontFace

from simlab.notices import notify
from simlab.report.blocks import Chart, DataTable, Document
from simlab.report.figures import WIDTH, image_of
from simlab.report.fonts import USUAL, fonts_for

MARGIN, CHART_WIDTH, CELL_PADDING = 56, 420, 4
MAX_CELL_LETTERS = 600
TITLE_INCHES = 2
"""Room for a chart's title, so that the tallest still fits a page."""
PLAIN, BOLD, MONO = "DejaVuSans", "DejaVuSans-Bold", "DejaVuSansMono"
GREY, RULE, CREAM = 105, 200, (253, 245, 230)
UNDATED = datetime(2000, 1, 1, tzinfo=UTC)
"""So that the same report is the same file."""
logging.getLogger("fpdf").setLevel(logging.ERROR)  # `fonts_for` tells of missing letters


class Style(NamedTuple):
    font: str = PLAIN
    size: float = 10
    before: float = 6
    shade: int = 0
    indent: float = 0
    room: float = 0
    """What must be left of the page, to keep it with what follows."""
    tinted: bool = False


TITLE, HEADING, CAPTION = Style(BOLD, 18, 0), Style(BOLD, 13, 18, room=280), Style(BOLD, 9, 12, room=70)
BODY, WARNING, QUIET = Style(), Style(before=10, tinted=True), Style(size=8.5, shade=GREY)
CODE, CELL = Style(MONO, 8, 1, GREY, indent=12), Style(size=7.5)

Block = tuple[str, Style] | Chart | DataTable


def render(document: Document) -> bytes:
    blocks = list(_blocks(document))
    pages = _Pages([text for block in blocks for text in _texts(block)])
    pages.set_title(document.title)
    for block in blocks:
        if isinstance(block, Chart):
            pages.ln(10)
            width = min(CHART_WIDTH, pages.eph * WIDTH / (block.height + TITLE_INCHES))
            pages.image(io.BytesIO(image_of(block, "png")), w=width)
        elif isinstance(block, DataTable):
            pages.add_table(block)
        else:
            pages.add_paragraph(*block)
    return bytes(pages.output())


def _blocks(document: Document) -> Iterator[Block]:
    yield from ((document.title, TITLE), (document.subtitle, QUIET), *((line, BODY) for line in document.cover))
    if document.scorecard:
        yield from ((document.scorecard.title, CAPTION), document.scorecard)
    for heading, sentences in document.opening:
        yield from [(heading, CAPTION)] * bool(heading)
        for sentence in sentences:
            yield f"\N{BULLET} {sentence.text}", BODY
            lines = (sentence.command and f"Try: {sentence.command}", sentence.takes)
            yield from ((line, CODE) for line in lines if line)
    yield from ((warning, WARNING) for warning in document.warnings)
    yield " ".join(document.basis), QUIET
    if len(document.sections) > 1:
        yield "Contents: " + "; ".join(section.title for section in document.sections) + ".", QUIET
    for section in document.sections:
        yield from ((section.title, HEADING), (section.note, QUIET))
        yield from section.charts
        for table in section.tables:
            yield table.title, CAPTION
            yield table


def _texts(block: Block) -> list[str]:
    if isinstance(block, DataTable):
        return [cell for row in (block.headings, *block.rows) for cell in row]
    return [] if isinstance(block, Chart) else [block[0]]


def _cell(text: str) -> str:
    """A row cannot run over a page."""
    words = " ".join(text.split())
    return words if len(words) <= MAX_CELL_LETTERS else f"{words[:MAX_CELL_LETTERS]}... (cut short)"


class _Pages(FPDF):
    def __init__(self, texts: list[str]) -> None:
        super().__init__(unit="pt", format="A4")
        for name in (PLAIN, BOLD, MONO):
            self.add_font(name, fname=USUAL / f"{name}.ttf")
        others = {f"other{number}": path for number, path in enumerate(fonts_for(texts, "the PDF"))}
        for name, path in others.items():
            self.add_font(name, fname=path)
        self.set_fallback_fonts([PLAIN, *others], exact_match=False)
        self.alias_nb_pages("")  # or {nb} in a name would become the number of pages
        self.set_creation_date(UNDATED)
        self.set_margin(MARGIN)
        self.c_margin = 0
        self.add_page()

    def footer(self) -> None:
        self.set_y(-MARGIN / 2 - 8)
        self._use(Style(size=8), [])
        self.cell(0, 8, str(self.page_no()), align="C")

    def add_paragraph(self, text: str, style: Style) -> None:
        if self.will_page_break(style.room):
            self.add_page()
        self._use(style, [text])
        self.set_xy(MARGIN + style.indent, self.y + style.before)
        self.set_fill_color(CREAM if style.tinted else 255)
        words, padding = " ".join(text.split()), 3 * style.tinted
        self.multi_cell(0, 1.4 * style.size, words, align="L", fill=style.tinted, padding=padding, new_x="LMARGIN")

    def add_table(self, table: DataTable) -> None:
        """Columns are as wide as their cells, or where the page is too narrow, at least as their longest word."""
        self._use(CELL, _texts(table))
        rows = [list(map(_cell, row)) for row in (table.headings, *table.rows)]
        columns = [[*heading.split(), *cells] for heading, *cells in zip(*rows, strict=True)]
        whole, least = [self._width(each) for each in columns], [self._width(" ".join(c).split()) for c in columns]
        share = min(max(self.epw - sum(least), 0) / max(sum(whole) - sum(least), 1), 1)
        widths = [word + share * (cell - word) for word, cell in zip(least, whole, strict=True)]
        scale = min(self.epw / sum(widths), 1.3)
        self.set_font_size(CELL.size * min(1, scale))
        self.set_draw_color(RULE)
        self.set_line_width(0.25)
        with self.table(
            rows,
            width=min(sum(widths) * scale, self.epw),
            col_widths=widths,
            align="LEFT",
            text_align="LEFT",
            borders_layout="HORIZONTAL_LINES",
            headings_style=FontFace(color=GREY),
            line_height=1.3 * self.font_size,
            padding=(3, CELL_PADDING * min(scale, 1)),
        ):
            pass

    def _width(self, texts: list[str]) -> float:
        """No column may be so wide as to crush the others."""
        longest = min(max(map(self.get_string_width, texts), default=0), self.epw / 2)
        return float(max(longest, 2 * CELL.size) + 2 * CELL_PADDING + 1)

    def _use(self, style: Style, texts: list[str]) -> None:
        """Shaping, which joins and orders the letters of Hindi or Arabic, is too slow to use on all text."""
        self.set_font(style.font, size=style.size)
        self.set_text_color(style.shade)
        marks = (unicodedata.category(letter) for letter in "".join(texts) if not letter.isascii())
        shaped = any(mark in ("Lo", "Mn", "Mc", "Cf") for mark in marks)
        if shaped and not find_spec("uharfbuzz"):
            notify("Without uharfbuzz, the PDF cannot join or order letters, as Hindi and Arabic need. The HTML can.")
        else:
            self.set_text_shaping(shaped, direction="ltr")
