"""How a command hands over its result: the report file, and text or JSON on stdout."""

import json
from typing import Any

from simlab import notices
from simlab.analysis.result import Result
from simlab.report.document import document_of
from simlab.report.formats import formats_of
from simlab.report.terminal import print_document


def print_json(values: Any) -> None:
    print(json.dumps(values, indent=1, allow_nan=False))


def publish(result: Result, formats: list[str] | None, no_report: bool, as_json: bool) -> None:
    kinds, written = formats_of([*["html"] * (not no_report), *(formats or [])]), []
    if kinds:
        from simlab.report.export import export

        written = list(map(str, export(result, kinds)))
    if as_json:
        found = result.as_dict()
        found["warnings"] = [*found["warnings"], *notices.told()]
        print_json(found | {"report": None if no_report else written[0], "files": written})
    else:
        print_document(document_of(result))
        print("\n".join([f"Stored in {result.folder}", *(f"Report: {path}" for path in written)]))
