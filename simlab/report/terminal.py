"""A report's opening sentences and main tables, for the terminal. Nothing is read as markup."""

from dataclasses import replace

from rich import box
from rich.console import Console
from rich.table import Table as RichTable
from rich.text import Text

from simlab.report.blocks import DataTable, Document
from simlab.report.opening import MOST_PROBLEMS

PIPED_WIDTH = 160
WHOLE = ("Key", "Command")


def console() -> Console:
    """Piped output is not folded to 80 columns."""
    plain = Console(markup=False, highlight=False, emoji=False)
    return plain if plain.is_terminal else Console(markup=False, highlight=False, emoji=False, width=PIPED_WIDTH)


def print_table(table: DataTable, gap: str = "\n") -> None:
    drawn = RichTable(box=box.SIMPLE_HEAD, pad_edge=False, show_edge=False)
    for index, heading in enumerate(table.headings):
        numeric = index and all(row[index][:1] in "+-0123456789" for row in table.rows)
        # A key or a command must stay in one piece, to be copied.
        drawn.add_column(
            Text(heading), justify="right" if numeric else "left", overflow="fold", no_wrap=heading in WHOLE
        )
    for row in table.rows:
        drawn.add_row(*map(Text, row))
    console().print(Text(gap + table.title, "bold"), drawn, sep="\n")


def _one_screen(document: Document) -> Document:
    """The first few sentences, and only the first of their commands."""
    said = document.sentences[:MOST_PROBLEMS]
    first = next((each for each in said if each.command), None)
    return replace(
        document, sentences=[each if each is first else replace(each, command="") for each in said], sections=[]
    )


def print_document(document: Document) -> None:
    out, document = console(), _one_screen(document) if document.brief else document
    out.print(Text(document.title, "bold"), Text(f"({document.subtitle})\n"), soft_wrap=True)
    for paragraph in document.cover:
        out.print(f"{paragraph}\n", soft_wrap=True)
    if document.scorecard:
        print_table(document.scorecard, "")
    for heading, sentences in document.opening:
        if heading:
            out.print(
                Text("\n" * bool(document.scorecard or sentences[0] is not document.sentences[0]) + heading, "bold")
            )
        for sentence in sentences:
            lines = (f"- {sentence.text}", sentence.command and f"Try: {sentence.command}", sentence.takes)
            out.print("\n  ".join(filter(None, lines)), soft_wrap=True)
    for table in (table for section in document.sections for table in section.tables if table.main):
        print_table(table)
    out.print()
    for line in document.basis[:2]:
        out.print(Text(line, "dim"), soft_wrap=True)
    for warning in document.warnings:
        out.print(Text(f"Warning: {warning}", "yellow"), soft_wrap=True)
