"""Writes a result's report into its folder, in each format that was asked for."""

import importlib
from collections.abc import Iterable
from pathlib import Path

from simlab.analysis.result import Result
from simlab.errors import Failure, trouble
from simlab.report.blocks import REPORT, Document
from simlab.report.document import document_of
from simlab.report.figures import CHARTS, chart_files
from simlab.report.formats import DESIGNER, FORMATS, PUBLISHER
from simlab.runs.format import RUN_FILE, SUMMARY_FILE
from simlab.runs.written import is_own, write_own

_DOCUMENTS = {"html": "html", "md": "markdown", "pdf": "pdf"}
"""The module that renders each. They load only when asked for."""
_IMAGES = ("png", "svg")


def export(result: Result, formats: Iterable[str], document: Document | None = None) -> list[Path]:
    """Returns the file, or for charts the folder, of each format. Earlier exports that are stale are written again."""
    document = document or document_of(result)
    written = [_write(kind, result, document) for kind in formats]
    sources = [result.folder / SUMMARY_FILE, *(run.path / RUN_FILE for run in result.runs)]
    changed = max((path.stat().st_mtime for path in sources if path.is_file()), default=0)
    for audience, stem in ((DESIGNER, REPORT), (PUBLISHER, PUBLISHER)):
        stale = [kind for kind in FORMATS if any(each.stat().st_mtime < changed for each in _there(result, kind, stem))]
        other = document_of(result, audience) if stale and stem != document.stem else document
        written += [_write(kind, result, other) for kind in stale]
    return list(dict.fromkeys(written))


def _write(kind: str, result: Result, document: Document) -> Path:
    path = result.folder / (CHARTS if kind in _IMAGES else _name(kind, document.stem))
    try:
        # Making a workbook writes temporary files too.
        files = [write_own(result.folder / name, data) for name, data in _files(kind, result, document).items()]
        # A report on more games may have other charts, and the old ones would pass for current.
        if image := {"md": "png", "png": "png", "svg": "svg"}.get(kind):
            for old in set(_there(result, image, document.stem)) - set(files):
                old.unlink()
    except OSError as error:
        again = "The games are safe, and the same command writes it again; --no-report skips the HTML."
        raise Failure(f"Cannot write {path}: {trouble(error)}. {again}") from None
    return path if kind in _IMAGES else files[0]


def _name(kind: str, stem: str) -> str:
    return f"{'findings' if stem == REPORT and kind not in _DOCUMENTS else stem}.{kind}"


def _there(result: Result, kind: str, stem: str) -> list[Path]:
    """The files of a format that simlab has written for one audience."""
    if kind not in _IMAGES:
        return list(filter(is_own, result.folder.glob(_name(kind, stem))))
    charts = filter(is_own, result.folder.glob(f"{CHARTS}/*.{kind}"))
    return [path for path in charts if path.stem.startswith("00") != (stem == REPORT)]


def _files(kind: str, result: Result, document: Document) -> dict[str, bytes]:
    if kind in _DOCUMENTS:
        report = importlib.import_module(f"simlab.report.{_DOCUMENTS[kind]}").render(document)
        return {_name(kind, document.stem): report, **(chart_files(document, "png") if kind == "md" else {})}
    if kind in _IMAGES:
        return chart_files(document, kind)
    from simlab.report import sheets

    return {
        _name(kind, document.stem): sheets.csv_of(result) if kind == "csv" else sheets.workbook_of(result, document)
    }
