"""Writes a result's report into its folder, in each format that was asked for."""

import importlib
import re
from collections.abc import Iterable
from pathlib import Path

from simlab.analysis.result import Result
from simlab.errors import Failure, trouble
from simlab.report.blocks import Document
from simlab.report.document import document_of
from simlab.report.figures import CHARTS, chart_files
from simlab.runs.parts import write_whole

_DOCUMENTS = {"html": "html", "md": "markdown", "pdf": "pdf"}
"""The module that renders each. They load only when asked for."""


def export(result: Result, formats: Iterable[str], document: Document | None = None) -> list[Path]:
    """Returns the file, or for charts the folder, of each format."""
    document, written = document or document_of(result), []
    for kind in formats:
        path = result.folder / (CHARTS if kind in ("png", "svg") else _name(kind))
        try:
            # Making a workbook writes temporary files too.
            files = {result.folder / name: data for name, data in _files(kind, result, document).items()}
            write_whole(files)
            _clear_older_charts(result.folder, files)
        except OSError as error:
            again = "The games are safe, and the same command writes it again; --no-report skips the HTML."
            raise Failure(f"Cannot write {path}: {trouble(error)}. {again}") from None
        written.append(path)
    return list(dict.fromkeys(written))


def _name(kind: str) -> str:
    return f"{'report' if kind in _DOCUMENTS else 'findings'}.{kind}"


def _files(kind: str, result: Result, document: Document) -> dict[str, bytes]:
    if kind in _DOCUMENTS:
        report = importlib.import_module(f"simlab.report.{_DOCUMENTS[kind]}").render(document)
        return {_name(kind): report, **(chart_files(document, "png") if kind == "md" else {})}
    if kind in ("png", "svg"):
        return chart_files(document, kind)
    from simlab.report import sheets

    return {_name(kind): sheets.csv_of(result) if kind == "csv" else sheets.workbook_of(result, document)}


def _clear_older_charts(folder: Path, files: dict[Path, bytes]) -> None:
    """A report on more games may have other charts, and the old ones would pass for current."""
    for suffix in {path.suffix for path in files if path.parent.name == CHARTS}:
        for path in set((folder / CHARTS).glob(f"*{suffix}")) - set(files):
            if re.fullmatch(r"\d\d-[a-z0-9-]+-\d+", path.stem):
                path.unlink()
