"""simlab report"""

from simlab.cli import options as o


def report(
    run: o.RunFolder,
    tolerance: o.Tolerance = o.DEFAULT_TOLERANCE,
    no_report: o.NoReport = False,
    as_json: o.Json = False,
) -> None:
    """Analyse a stored run again."""
    from simlab.analysis.result import analyse
    from simlab.cli.output import publish
    from simlab.runs.stored import open_run

    publish(analyse(open_run(run), o.share_of(tolerance)), no_report, as_json)
