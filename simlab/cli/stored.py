"""The commands that read a stored run: report and replay."""

from typing import Annotated

from typer import Argument, Option

from simlab.amounts import DEFAULT_TOLERANCE, share_of
from simlab.cli import options as o


def report(
    run: o.RunFolder,
    tolerance: Annotated[
        float | None, Option(help="Points of win rate that count as none. By default the run's own.")
    ] = None,
    formats: o.Formats = None,
    audience: o.Audience = "designer",
    no_report: o.NoReport = False,
    as_json: o.Json = False,
) -> None:
    """Analyse a stored run or a study again. This executes nothing from it."""
    from simlab.analysis.result import analyse
    from simlab.analysis.versions import STUDY, stored_study, stored_summary
    from simlab.cli.output import publish
    from simlab.runs.catalogue import entry_at, run_folder
    from simlab.runs.stored import open_run

    folder = run_folder(run)
    kept = stored_summary(folder).get("tolerance")
    share = (
        kept
        if tolerance is None and isinstance(kept, float)
        else share_of(DEFAULT_TOLERANCE if tolerance is None else tolerance)
    )
    is_study = getattr(entry_at(folder), "command", "") == STUDY
    result = stored_study(folder, share) if is_study else analyse(open_run(folder), share)
    publish(result, formats, no_report, as_json, None, audience)


def replay(
    run: o.RunFolder,
    game_id: Annotated[int, Argument(help="The game's id in the run, from 0.")],
    debug: o.Debug = False,
    as_json: o.Json = False,
) -> None:
    """Tell one game of a stored run, move by move.

    This executes the rules and the strategy files that the run names or keeps, so replay only runs that you trust.
    """
    from simlab.cli.output import print_json
    from simlab.report.progress import shown_progress
    from simlab.runs.catalogue import run_folder
    from simlab.runs.replay import replay_game
    from simlab.runs.stored import open_run
    from simlab.runs.workers import workers_for

    with workers_for(shown_progress(), 1, debug=debug) as workers:
        lines = replay_game(open_run(run_folder(run)), game_id, workers, debug)
    if as_json:
        print_json({"command": "replay", "game_id": game_id, "lines": lines, "findings": []})
    else:
        print("\n".join(lines))
