"""The Python API. docs/python.md describes it."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import TYPE_CHECKING

import polars as pl

from simlab.amounts import DEFAULT_TOLERANCE, USUAL_GAMES, precision_of, share_of
from simlab.analysis.findings import Finding
from simlab.analysis.result import Result, analyse
from simlab.engine.setup import set_up
from simlab.games import find_game
from simlab.paths import expanded
from simlab.runs import stored
from simlab.runs.arguments import Changes, Paths, config_of, listed, plan_of
from simlab.runs.catalogue import run_folder

if TYPE_CHECKING:
    import pandas as pd
    from matplotlib.figure import Figure


__all__ = ["Finding", "Run", "check", "open_run", "run"]


@dataclass(frozen=True)
class Run:
    """Stored games, and what they show."""

    path: Path
    _result: Result = field(repr=False)

    @property
    def findings(self) -> list[Finding]:
        return list(self._result.findings)

    @property
    def warnings(self) -> list[str]:
        return self._result.warnings

    def table(self, name: str) -> pl.LazyFrame:
        """One of `games`, `players`, `rounds`, `cards` and `dice`."""
        return self._result.runs[0].table(name)

    def to_pandas(self, name: str) -> "pd.DataFrame":
        """A whole table, in memory."""
        import pandas as pd

        # Column by column, since polars' own conversion needs PyArrow.
        return pd.DataFrame({column.name: column.to_numpy() for column in self.table(name).collect()})

    def charts(self) -> dict[str, "Figure"]:
        """The report's charts, by title."""
        from simlab.report.document import document_of
        from simlab.report.figures import figure_of

        return {chart.title: figure_of(chart) for chart in document_of(self._result).charts}

    def export(self, *formats: str) -> list[Path]:
        """Write the report into the run's folder, by default as HTML."""
        from simlab.report.export import export
        from simlab.report.formats import formats_of

        return export(self._result, formats_of(formats or ["html"]))


def run(
    game: str | Path,
    *,
    games: int | str | None = None,
    players: int | None = None,
    seed: int = 0,
    strategies: Paths = (),
    characters: Sequence[str] = (),
    fixed_seats: bool = False,
    difficulty: str | None = None,
    config: Paths = (),
    changes: Changes = (),
    tolerance: float = DEFAULT_TOLERANCE,
    precision: float | None = None,
    jobs: int | None = None,
    scheduler: str | None = None,
    out: str | Path | None = None,
    label: str = "",
    debug: bool = False,
    progress: bool = False,
    train: bool = True,
) -> Run:
    """Play and store games, or find them already stored. The arguments are the options of `simlab run`."""
    from simlab.experiments.balance import study_balance
    from simlab.report.progress import shown_progress
    from simlab.runs.bots import strategies_for
    from simlab.runs.workers import workers_for

    share, width = share_of(tolerance), precision_of(precision, games is not None)
    count = USUAL_GAMES if games is None else games
    folder, cast = expanded(out) if out else None, (characters, fixed_seats)
    with workers_for(shown_progress() if progress else None, jobs, scheduler, debug, train) as workers:
        specs = strategies_for(listed(strategies), folder)
        plan = plan_of(game, count, players, seed, specs, *cast, difficulty, config, changes, label, debug, workers)
        result = study_balance(plan, width, folder, workers, share)
    return Run(result.folder, result)


def open_run(path: str | Path, *, tolerance: float = DEFAULT_TOLERANCE) -> Run:
    """Read a stored run, by its path, its label or as `last`. This executes nothing from it."""
    found = stored.open_run(run_folder(path))
    return Run(found.path, analyse(found, share_of(tolerance)))


def check(game: str | Path, *, config: Paths = (), changes: Changes = (), debug: bool = False) -> None:
    """Run the conformance suite at every player count. Raises `BadInput` or `Failure` at the first fault."""
    from simlab.checks.conformance import check_all

    found = find_game(game, debug)
    layered = config_of(found, config, changes)
    for players in found.players:
        check_all(set_up(found, layered, players))
