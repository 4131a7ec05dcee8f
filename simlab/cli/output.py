"""How a command hands over its result: the report file, and text or JSON on stdout."""

import json
from typing import Any

from simlab import notices
from simlab.analysis.result import Result
from simlab.report.document import document_of
from simlab.report.formats import DESIGNER, formats_of
from simlab.report.terminal import print_document
from simlab.report.versions import keep_summary


def print_json(values: Any) -> None:
    print(json.dumps(values, indent=1, allow_nan=False))


def publish(
    result: Result,
    formats: list[str] | None,
    no_report: bool,
    as_json: bool,
    label: str | None = None,
    audience: str = DESIGNER,
) -> None:
    """A command that made the result gives its `label`, if only an empty one, and is noted for `simlab runs`."""
    kinds, written = formats_of([*["html"] * (not no_report), *(formats or [])]), []
    document = document_of(result, audience)
    if label is not None:
        keep_summary(result, document, label)
    if kinds:
        from simlab.report.export import export

        written = list(map(str, export(result, kinds, document)))
    if as_json:
        found = result.as_dict()
        found["warnings"] = [*found["warnings"], *notices.told()]
        print_json(found | {"report": None if no_report else written[0], "files": written})
    else:
        print_document(document)
        print("\n".join([f"Stored in {result.folder}", *(f"Report: {path}" for path in written)]))
