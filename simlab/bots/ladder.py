"""What the strategies that learn share: their options, and finding the networks that they play with."""

from collections.abc import Mapping
from contextlib import suppress
from pathlib import Path
from typing import Any

from simlab.bots import store
from simlab.bots.layout import inputs_of
from simlab.bots.loading import NET, WEIGHTS
from simlab.bots.panel import OlderNetworks, Panel, panel_of
from simlab.bots.rungs import BOT, RUNGS, STYLED_COST, choose, trusted
from simlab.bots.style import load_style
from simlab.bots.terms import values_of
from simlab.engine.game import Game
from simlab.engine.setup import Setup
from simlab.errors import BadInput
from simlab.notices import notify
from simlab.version import __version__

__all__ = ["BOT", "OPTIONS", "choose", "cost", "meet", "pin", "prepare", "trusted"]

OPTIONS = {NET: "", WEIGHTS: ""}
FILE_NAME = "ladder.npz"
VERSION = 3
"""Goes up when a change to the code changes how the same networks play."""


class Untrained(BadInput):
    """The game has no networks for its rules as they are now."""


def pin(setup: Setup, options: Mapping[str, Any]) -> tuple[dict[str, str], str]:
    """Name the networks by their digest, so that a later change to a file changes no run. Shipped ones need no name."""
    data = _networks(options[NET], setup)
    digest = store.keep(data) if options[NET] or setup.game.folder else store.hold(data)
    return ({NET: digest} if options[NET] or setup.game.folder else {}), f"{VERSION}{digest}"


def prepare(name: str, bot: Any, setup: Setup, options: Mapping[str, Any]) -> tuple[Path, ...]:
    data = _networks(options[NET], setup)
    name = panel_of(data).about.plays_as.get(name, name)
    bot.net, bot.rung, bot.guesses = store.hold(data).encode(), list(RUNGS).index(name), inputs_of(setup).needs_guess
    read = load_style(bot.planner.style, options[WEIGHTS], setup)
    bot.cost = max(RUNGS[name].cost, STYLED_COST * bot.planner.style.biased)
    return read


def meet(bot: Any, setup: Setup, rivals: Any) -> Any:
    return list(RUNGS.values())[bot.rung].seat(panel_in(bot), bot, setup)


def cost(bot: Any) -> float:
    return float(bot.cost)


def panel_in(bot: Any) -> Panel:
    return panel_of(store.fetch(bot.net.decode()))


def own_path(game: Game) -> Path:
    return game.strategy_folder / FILE_NAME


def at_hand_for(setup: Setup) -> bytes:
    """The networks that the game plays with by default. Empty if it has none for its rules as they are now."""
    if data := _own(setup):
        return data
    for data in map(store.recall, _kept_as(setup.game)):
        with suppress(BadInput):
            panel_of(data)
            return data
    return b""


def in_its_folder(setup: Setup) -> bool:
    return bool(setup.game.folder and _own(setup))


def _own(setup: Setup) -> bytes:
    game, path = setup.game, own_path(setup.game)
    data = _read(path, setup) if not game.folder or path.exists() else b""
    return data if data and (not game.folder or panel_of(data).about.rules == game.rules_digest) else b""


def make_default(game: Game, data: bytes) -> None:
    """For a designer's own game, until its rules change."""
    for name in (*_kept_as(game), _latest_of(game)):
        store.remember(name, data)


def before_the_edit(game: Game) -> Panel | None:
    """The networks that a rulebook last had, if it still has the same kinds of move and sources of points."""
    with suppress(BadInput):
        return panel_of(store.recall(_latest_of(game))) if game.rulebook else None
    return None


def _networks(named: str, setup: Setup) -> bytes:
    if store.is_digest(named):
        return store.fetch(named)
    if data := (named and _read(Path(named), setup)) or at_hand_for(setup):
        return data
    raise Untrained(f"{setup.game.title} has no trained bots. Run `simlab train` on it, or give -s random.")


def _read(path: Path, setup: Setup) -> bytes:
    """Empty for networks of an older kind."""
    game, data = setup.game, b""
    remedy = f"`simlab train {game.name if game.installed else game.folder} --fresh -o {path}` makes one."
    try:
        with path.open("rb") as file:
            trained_for = panel_of(data := file.read(store.MAX_BYTES)).about.game
    except (OSError, ValueError) as error:
        raise BadInput(f"Cannot read {path}: {getattr(error, 'strerror', error)}. {remedy}") from None
    except OlderNetworks as older:
        trained_for, data = str(older), b""
    except BadInput as error:
        raise BadInput(f"{path} {error} {remedy}") from None
    if trained_for != game.name:
        raise BadInput(f"{path} was trained for {trained_for!r}, not for {game.name}.")
    if not data:
        notify(f"{path} has networks for the bots of simlab 0.2.0. Today's bots, trained for this config, play for it.")
    return data


def _latest_of(game: Game) -> str:
    kinds = [kind.name for kind in game.rulebook.outline.kinds] if game.rulebook else []
    return "latest-" + store.name_of([__version__, VERSION, game.name, str(game.folder), kinds, game.score_sources])


def _kept_as(game: Game) -> list[str]:
    """By the game's folder, where the config may change; and by its config, so that the folder may move."""
    rules = [__version__, VERSION, game.name, game.rules_digest]
    return ["rules-" + store.name_of([*rules, place]) for place in (str(game.folder), values_of(game.config()))]
