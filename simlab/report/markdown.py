"""A report as Markdown, with its charts as PNG files beside it."""

import re
from collections.abc import Iterator, Sequence

from simlab.report.blocks import DataTable, Document
from simlab.report.figures import chart_names


def render(document: Document) -> bytes:
    return ("\n\n".join(_paragraphs(document)) + "\n").encode()


def _paragraphs(document: Document) -> Iterator[str]:
    yield from (f"# {_text(document.title)}", _text(document.subtitle), *map(_text, document.cover))
    if document.scorecard:
        yield from (f"## {document.scorecard.title}", _table(document.scorecard))
    for heading, sentences in document.opening:
        yield from [f"## {heading}"] * bool(heading)
        yield "\n".join(
            f"- {_text(each.text)}" + f"  \n  Try: {_code(each.command)} {each.takes}".rstrip() * bool(each.command)
            for each in sentences
        )
    yield from (f"> **Warning:** {_text(warning)}" for warning in document.warnings)
    yield _text(" ".join(document.basis))
    names = iter(chart_names(document, "png"))
    for section in document.sections:
        yield from filter(None, (f"## {_text(section.title)}", _text(section.note)))
        yield from (f"![{_text(chart.alt)}]({next(names)})" for chart in section.charts)
        for table in section.tables:
            yield from (f"**{_text(table.title)}**", _table(table))


def _table(table: DataTable) -> str:
    def line(cells: Sequence[str]) -> str:
        return f"| {' | '.join(map(_text, cells))} |"

    return "\n".join([line(table.headings), "|" + "---|" * len(table.headings), *map(line, table.rows)])


def _text(text: str) -> str:
    """Nothing in it is read as markup, HTML or maths."""
    escaped = re.sub(r"([\\`*_\[\]|$~#!])", r"\\\1", " ".join(text.split()))
    return escaped.replace("&", "&amp;").replace("<", "&lt;").replace(">", "&gt;")


def _code(command: str) -> str:
    """Plain text, if a name in it could end the code or be taken for HTML."""
    return _text(command) if re.search("[`<]", command) else f"`{command}`"
