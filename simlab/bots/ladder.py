"""What the five strategies of the ladder share: their options, and finding the networks that they play with."""

from collections.abc import Mapping
from contextlib import suppress
from dataclasses import replace
from pathlib import Path
from typing import Any

from simlab.bots import store
from simlab.bots.crew import at_hand
from simlab.bots.loading import DEFAULT, GREEDY, NET, WEIGHTS
from simlab.bots.panel import MAX_BYTES, Panel, panel_of
from simlab.bots.rung import BOT, Rung, Search, choose_by_plan, choose_by_search
from simlab.bots.weights import components_digest, has_guide
from simlab.engine.game import Game
from simlab.engine.setup import Setup, set_up
from simlab.errors import BadInput
from simlab.notices import notify
from simlab.version import __version__

__all__ = ["BOT", "OPTIONS", "Rung", "Search", "choose_by_plan", "choose_by_search", "cost", "pin", "prepare"]

OPTIONS = {NET: "", WEIGHTS: ""}
FILE_NAME = "ladder.npz"


def pin(setup: Setup, options: Mapping[str, Any]) -> tuple[dict[str, str], str]:
    """Name the networks by their digest, so that a later change to a file changes no run. Shipped ones need no name."""
    data = _networks(options[NET], setup)
    panel = panel_of(data, options[NET] or FILE_NAME)
    if panel.fitted["game"] != setup.game.name:
        raise BadInput(f"{options[NET]} was trained for {panel.fitted['game']!r}, not for {setup.game.name}.")
    return ({NET: store.keep(data)} if options[NET] or setup.game.folder else {}), store.digest_of(data)


def prepare(rung: Rung, bot: Any, setup: Setup, options: Mapping[str, Any]) -> tuple[Path, ...]:
    return rung.equip(bot, setup, panel_for(setup, options), options[WEIGHTS])


def cost(bot: Any) -> float:
    return float(bot.cost)


def panel_for(setup: Setup, options: Mapping[str, Any]) -> Panel:
    return panel_of(_networks(options[NET], setup), options[NET] or FILE_NAME)


def own_path(game: Game) -> Path:
    return game.strategy_folder / FILE_NAME


def at_hand_for(setup: Setup) -> bytes:
    """The networks that the game plays with by default. Empty if it has none for its rules as they are now."""
    game = setup.game
    if not game.folder:
        return _read(own_path(game))
    if own_path(game).exists():
        data = _read(own_path(game))
        if panel_of(data, str(own_path(game))).fitted["rules"] == game.rules_digest:
            return data
    for data in map(store.recall, _kept_as(setup)):
        with suppress(BadInput):
            panel_of(data, FILE_NAME)
            return data
    return b""


def make_default(setup: Setup, data: bytes) -> None:
    """For a designer's own game, until its rules change."""
    for name in _kept_as(setup):
        store.remember(name, data)


def default_strategy(setup: Setup) -> str:
    """Rules that are being debugged may not compile, and uncompiled they are far too slow to train on."""
    if setup.game.debug and not at_hand_for(setup):
        notify(f"{setup.game.title} has no trained bots yet, so with --debug {GREEDY} plays.")
        return GREEDY
    return DEFAULT


def _networks(named: str, setup: Setup) -> bytes:
    if store.is_digest(named):
        return store.fetch(named)
    return _read(Path(named)) if named else at_hand_for(setup) or _first_training(setup)


def _read(path: Path) -> bytes:
    try:
        with path.open("rb") as file:
            return file.read(MAX_BYTES)
    except (OSError, ValueError) as error:
        cause = getattr(error, "strerror", error)
        raise BadInput(
            f"Cannot read {path}: {cause}. `simlab train GAME -o FILE.npz` makes a file of networks."
        ) from None


def _kept_as(setup: Setup) -> list[str]:
    """By the game's folder, where the config may change; and by its config, so that the folder may move."""
    game = setup.game
    rules = [__version__, game.name, game.rules_digest, has_guide(setup)]
    places = str(game.folder), components_digest(replace(setup, base=game.config()))
    return ["rules-" + store.digest_of(ascii([*rules, place]).encode())[1:] for place in places]


def _first_training(setup: Setup) -> bytes:
    """On the game's own config, so that the networks do not depend on which command came first."""
    from simlab.bots.training import setups_of, train

    game, crew = replace(setup.game, debug=False), at_hand.get()
    if crew is None:
        raise BadInput(f"{game.title} has no trained bots. Run `simlab train` on it, or give -s greedy.")
    crew.watcher.say(
        f"Training bots for {game.title}. That takes up to about two minutes for a small game, and lasts until its "
        "rules change. `-s greedy` needs no training."
    )
    data = train(setups_of(set_up(game, game.config())), None, None, 0, crew).as_bytes()
    make_default(setup, data)
    return data
