"""simlab report"""

from simlab.amounts import DEFAULT_TOLERANCE, share_of
from simlab.cli import options as o


def report(
    run: o.RunFolder,
    tolerance: o.Tolerance = DEFAULT_TOLERANCE,
    formats: o.Formats = None,
    audience: o.Audience = "designer",
    no_report: o.NoReport = False,
    as_json: o.Json = False,
) -> None:
    """Analyse a stored run again. This executes nothing from it."""
    from simlab.analysis.result import analyse
    from simlab.cli.output import publish
    from simlab.runs.catalogue import run_folder
    from simlab.runs.stored import open_run

    publish(analyse(open_run(run_folder(run)), share_of(tolerance)), formats, no_report, as_json, None, audience)
