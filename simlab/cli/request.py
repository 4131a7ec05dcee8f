"""The options of every command that plays games, declared once."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Any

from simlab.amounts import DEFAULT_TOLERANCE, precision_of, share_of
from simlab.cli import options as o
from simlab.report.formats import DESIGNER, formats_of

if TYPE_CHECKING:
    from simlab.analysis.result import Result
    from simlab.runs.plan import Plan
    from simlab.runs.workers import Workers


@dataclass(frozen=True)
class Request:
    game: o.GameName
    players: o.Players = None
    games: o.Games = ""
    seed: o.Seed = 0
    strategies: o.Strategies = None
    characters: o.Characters = ""
    fixed_seats: o.FixedSeats = False
    difficulty: o.Difficulty = None
    config: o.Configs = None
    sets: o.Sets = None
    tolerance: o.Tolerance = DEFAULT_TOLERANCE
    jobs: o.Jobs = None
    scheduler: o.Scheduler = None
    debug: o.Debug = False
    no_train: o.NoTrain = False
    out: o.Out = None
    label: o.Label = ""
    formats: o.Formats = None
    no_report: o.NoReport = False
    as_json: o.Json = False
    usual_games: str = ""
    audience: str = DESIGNER

    def __post_init__(self) -> None:
        formats_of(self.formats or [])

    @property
    def shapes_play(self) -> bool:
        return any(
            (
                self.players,
                self.games,
                self.seed,
                self.strategies,
                self.characters,
                self.fixed_seats,
                self.difficulty,
                self.config,
                self.sets,
            )
        )

    @property
    def arguments(self) -> dict[str, Any]:
        """What to play, as the Python API names it."""
        same = ("game", "players", "seed", "fixed_seats", "difficulty", "label", "debug")
        return {name: getattr(self, name) for name in same} | {
            "strategies": self.strategies or [],
            "characters": o.listed(self.characters),
            "config": self.config or [],
            "changes": self.sets or [],
        }

    def skills(self, given: list[str] | None) -> list[str]:
        """The strategies that -s gave, or else those of the folder that --out goes on with."""
        from simlab.runs.bots import strategies_for

        return strategies_for(given or [], self.out)

    def plan(self) -> "Plan":
        """Bots that do not know the game, or its config, are trained here."""
        from simlab.report.progress import shown_progress
        from simlab.runs.arguments import plan_of
        from simlab.runs.workers import workers_for

        share_of(self.tolerance)
        with workers_for(shown_progress(), self.jobs, debug=self.debug, trains=not self.no_train) as workers:
            chosen: dict[str, Any] = self.arguments | {"strategies": self.skills(self.strategies)}
            return plan_of(games=self.games or self.usual_games, workers=workers, **chosen)

    def precision(self, points: float | None) -> float | None:
        return precision_of(points, bool(self.games))

    def answer(self, study: Callable[["Workers", float], "Result"]) -> None:
        """Run `study` with the workers and the tolerance, and publish what it finds."""
        from simlab.report.progress import shown_progress
        from simlab.runs.workers import workers_for

        share = share_of(self.tolerance)
        with workers_for(shown_progress(), self.jobs, self.scheduler, self.debug, not self.no_train) as workers:
            result = study(workers, share)
        self.publish(result)

    def publish(self, result: "Result") -> None:
        from simlab.cli.output import publish
        from simlab.config.schema import checked_text

        publish(result, self.formats, self.no_report, self.as_json, checked_text(self.label, "--label"), self.audience)

    def decline(self, command: str, reason: str) -> None:
        """A fair question, whose answer is that the game has no such thing."""
        from simlab.cli.output import print_json

        if self.as_json:
            print_json({"command": command, "game": self.game, "warnings": [reason], "findings": []})
        else:
            print(reason)


def plays(games: str, without: tuple[str, ...] = ()) -> Callable[[Callable[..., None]], Callable[..., None]]:
    """Give a command the fields of Request as options, and pass them to it as its first argument."""

    def decorate(command: Callable[..., None]) -> Callable[..., None]:
        shared = {
            name: each
            for name, each in inspect.signature(Request).parameters.items()
            if name not in (*without, "usual_games", "audience")
        }
        game, *options = shared.values()
        own = list(inspect.signature(command).parameters.values())[1:]

        @wraps(command)
        def with_request(**given: Any) -> None:
            command(Request(**{name: given.pop(name) for name in shared}, usual_games=games), **given)

        parameters = [game, *own, *options]
        with_request.__signature__ = inspect.Signature(parameters)  # type: ignore[attr-defined]
        with_request.__annotations__ = {each.name: each.annotation for each in parameters}
        with_request.__doc__ = f"{command.__doc__}\n\nBy default --games is {games}."
        return with_request

    return decorate
