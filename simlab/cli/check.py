"""simlab check"""

import json
from collections.abc import Callable
from functools import partial
from typing import TYPE_CHECKING, Any

from simlab import notices
from simlab.cli import options as o
from simlab.cli.show import in_brief
from simlab.errors import BadInput

if TYPE_CHECKING:
    from simlab.config.config import Config
    from simlab.config.layering.review import Review
    from simlab.engine.game import Game


def check(
    game: o.GameName, config: o.Configs = None, sets: o.Sets = None, debug: o.Debug = False, as_json: o.Json = False
) -> None:
    """List a config's mistakes, at every player count and level, and how it differs from the shipped set.

    A game of your own is also compiled, and put through the conformance suite.
    """
    from simlab.config.layering.review import review
    from simlab.games import find_game
    from simlab.runs.as_config import layers_of

    found = find_game(game)
    if found.rulebook:
        found.rulebook.program  # noqa: B018 (a mistake in the rules is none of the config's)
    outcome = review(found.config, layers_of(config), sets or [], partial(_builds, found))
    conforms = bool(found.folder) and not outcome.mistakes
    if conforms:
        from simlab import api

        api.check(game, config=config or [], changes=sets or [], debug=debug)
    summary = _summary(found, outcome) | {"conformance": "passed" if conforms else None}
    if as_json:
        print(json.dumps(summary, indent=1, default=str))
    else:
        _print(found, summary)
    if count := len(outcome.mistakes):
        heading = f"{count} mistake{'s' * (count > 1)} in the config. Check again afterwards, as one can hide another."
        raise BadInput("\n- ".join([heading, *map(str, outcome.mistakes)]))


def _builds(game: "Game", config: "Config") -> dict[str, Callable[["Config"], object]]:
    """Every player count, solo level and option. The usual game comes first and needs no name."""
    from simlab.engine.setup import OPTIONS, levels_of, set_up

    ways: dict[str, dict[str, Any]] = {"": {}}
    ways |= {f"With --players {count}": {"players": count} for count in game.players if count != game.default_players}
    if game.solo_bot:
        levels = [row.name for row in levels_of(config)]
        names = levels + [f"{levels[0]}+{row.name}" for row in config.tables.get(OPTIONS, [])]
        ways |= {f"With --difficulty {name}": {"difficulty": name} for name in names}
    return {name: partial(set_up, game, **way) for name, way in ways.items()}


def _summary(game: "Game", outcome: "Review") -> dict[str, Any]:
    from simlab.config.listing import unmodelled, values_of

    config = outcome.config
    return {
        "command": "check",
        "game": game.name,
        "ok": not outcome.mistakes,
        "mistakes": [{"key": each.key or None, "message": str(each)} for each in outcome.mistakes],
        "differences": outcome.differences,
        "values": len(values_of(config)) if config else None,
        "stand_ins": len(config.stand_ins) if config else None,
        "unmodelled": unmodelled(config) if config else None,
        "warnings": notices.told(),
        "findings": [],
    }


def _print(game: "Game", summary: dict[str, Any]) -> None:
    from simlab.report.blocks import DataTable
    from simlab.report.terminal import print_table

    if summary["ok"]:
        print(f"{game.title}: no mistakes. {summary['stand_ins']} of {summary['values']} values are stand-ins.")
    if summary["conformance"]:
        print("Its rules pass the conformance suite at every player count.")
    if summary["unmodelled"]:
        print(f"These effects are unmodelled, and do nothing: {', '.join(summary['unmodelled'])}.")
    rows = [
        [each["key"], each["change"], in_brief(each["shipped"]), in_brief(each["value"])]
        for each in summary["differences"]
    ]
    if rows:
        print_table(DataTable("What differs from the shipped set", ["Key", "Change", "Shipped", "Yours"], rows))
    elif summary["ok"]:
        print("Nothing differs from the shipped set.")
