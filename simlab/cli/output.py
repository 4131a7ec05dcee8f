"""How a command hands over its result: the report file, and text or JSON on stdout."""

import json
from typing import Any

from simlab.analysis.result import Result
from simlab.errors import Failure
from simlab.report.document import document_of
from simlab.report.terminal import print_document
from simlab.runs.parts import write_whole

REPORT_FILE = "report.html"


def print_json(values: Any) -> None:
    print(json.dumps(values, indent=1, allow_nan=False))


def publish(result: Result, no_report: bool, as_json: bool) -> None:
    document, path = document_of(result), result.folder / REPORT_FILE
    if not no_report:
        from simlab.report.html import html_of

        try:
            write_whole({path: html_of(document).encode()})
        except OSError as error:
            raise Failure(f"Cannot write {path}: {error.strerror}. The games are safe; --no-report skips it.") from None
    if as_json:
        print_json(result.as_dict() | {"report": None if no_report else str(path)})
    else:
        print_document(document)
        print(f"Stored in {result.folder}" + ("" if no_report else f"\nReport: {path}"))
