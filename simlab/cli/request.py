"""The options of every command that plays games, declared once."""

import inspect
from collections.abc import Callable
from dataclasses import dataclass
from functools import wraps
from typing import TYPE_CHECKING, Any

from simlab.cli import options as o
from simlab.errors import BadInput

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
    tolerance: o.Tolerance = o.DEFAULT_TOLERANCE
    jobs: o.Jobs = None
    out: o.Out = None
    label: o.Label = ""
    no_report: o.NoReport = False
    as_json: o.Json = False
    usual_games: str = ""

    @property
    def share(self) -> float:
        """The tolerance as a share of the wins."""
        return o.share_of(self.tolerance)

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

    def plan(self) -> "Plan":
        from simlab.engine.setup import set_up
        from simlab.games import find_game
        from simlab.runs.plan import make_plan

        game, games = find_game(self.game), o.count_of(self.games or self.usual_games)
        setup = set_up(game, game.config(self.config or [], self.sets or []), self.players, self.difficulty)
        cast = o.listed(self.characters)
        return make_plan(setup, self.strategies or [], games, self.seed, cast, self.fixed_seats, self.label)

    def precision(self, points: float | None) -> float | None:
        if points is not None and self.games:
            raise BadInput("--precision decides how many games to play. Give it or --games, not both.")
        if points is not None and not 0.01 <= points <= 50:
            raise BadInput(f"--precision is in points of win rate, from 0.01 to 50, not {points}.")
        return None if points is None else points / 100

    def answer(self, study: Callable[["Workers", float], "Result"]) -> None:
        """Run `study` with the workers and the tolerance, and publish what it finds."""
        from simlab.cli.output import publish
        from simlab.cli.progress import workers_for

        share = self.share
        with workers_for(self.jobs) as workers:
            result = study(workers, share)
        publish(result, self.no_report, self.as_json)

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
            if name not in (*without, "usual_games")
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
