"""simlab report"""

from simlab.amounts import DEFAULT_TOLERANCE
from simlab.cli import options as o


def report(
    run: o.RunFolder,
    tolerance: o.Tolerance = DEFAULT_TOLERANCE,
    formats: o.Formats = None,
    no_report: o.NoReport = False,
    as_json: o.Json = False,
) -> None:
    """Analyse a stored run again."""
    from simlab.api import open_run
    from simlab.cli.output import publish

    publish(open_run(run, tolerance=tolerance)._result, formats, no_report, as_json)
