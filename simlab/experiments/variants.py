"""Plans that differ from a base plan in their config, and the `--vary` option that describes them."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path
from typing import Any

from simlab.config.config import Config
from simlab.config.layering import layers
from simlab.config.layering.draft import split_assignment
from simlab.config.listing import values_of
from simlab.config.schema import checked_text
from simlab.engine.setup import Setup, against_the_game, set_up
from simlab.errors import BadInput, plain
from simlab.runs.as_config import layers_of
from simlab.runs.plan import Plan, make_plan

PLAYERS = "players"
MOST_VALUES = 200
_NUMBER = r"-?\d{1,9}(?:\.\d{1,9})?"


def replanned(plan: Plan, config: Config, players: int | None = None, difficulty: str | None = None) -> Plan:
    """The same strategies and seeds on another config. Characters named by the user stay; else all of them play."""
    setup, players = plan.setup, players or plan.setup.players
    players = against_the_game(setup.game, players) if difficulty else players
    level = (difficulty or setup.difficulty) if players == against_the_game(setup.game, players) else None
    return with_setup(plan, set_up(setup.game, config, players, level))


def with_setup(plan: Plan, changed: Setup) -> Plan:
    setup = plan.setup
    everyone = plan.deals.characters == tuple(range(len(setup.characters))) and not plan.deals.fixed_characters
    cast = [] if everyone else [setup.characters[number] for number in plan.deals.characters]
    specs = [strategy.spec for strategy in plan.strategies]
    return replace(
        make_plan(changed, specs, plan.games, plan.seed, cast, plan.deals.fixed_seats, plan.label), looks=plan.looks
    )


def named_variants(plan: Plan, variants: Sequence[str]) -> dict[str, Plan]:
    """Each may start with `NAME:`. One that does not goes by its own text."""
    found = {}
    for text in dict.fromkeys(variants):
        name, variant = _name_of(text, plan)
        if name in found:
            raise BadInput(f"Two variants are called {name!r}. Give each a name of its own.")
        found[name] = with_variant(plan, variant)
    return found


def _name_of(text: str, plan: Plan) -> tuple[str, str]:
    """A colon may also be a Windows drive's, or be in a file's name, a row's name or a value."""
    parts = re.fullmatch(r"(?![A-Za-z]:[/\\])([^:=]*[^:=\s])\s*:\s*(\S.*)", text, re.DOTALL)
    in_a_key = parts and "." in parts[1] and plain(text.partition(".")[0]) in plan.setup.game.schema.tables
    if not parts or in_a_key or os.path.lexists(text):
        return text, text
    return checked_text(parts[1], "A variant's name"), parts[2]


def with_variant(plan: Plan, variant: str) -> Plan:
    """`variant` is a config's path, or KEY=VALUE, or several of those parted by semicolons."""
    if "=" not in variant or Path(variant[:200]).exists():
        return replanned(plan, layers.changed(plan.setup.base, layers_of([variant])))
    return replanned(
        plan, layers.changed(plan.setup.base, assignments=re.split(r";(?=[^;=]+=)", variant), origin="--variant")
    )


def with_values(plan: Plan, values: dict[str, Any], origin: str = "--vary") -> Plan:
    assignments = [f"{key}={value}" for key, value in values.items() if key != PLAYERS]
    if not str(values.get(PLAYERS, 0)).isdecimal():
        raise BadInput(f"players must be a whole number, not {values[PLAYERS]!r}.")
    config = layers.changed(plan.setup.base, assignments=assignments, origin=origin)
    return replanned(plan, config, int(values[PLAYERS]) if PLAYERS in values else None)


def parse_vary(texts: Sequence[str], plan: Plan) -> dict[str, str]:
    varied: dict[str, str] = {}
    for text in texts:
        key, _, values = (part.strip() for part in split_assignment(plan.setup.game.schema, text))
        if not key or not values:
            raise BadInput(f"--vary {text} needs a key and its values, as in KEY=1,2,3 or KEY=1..8.")
        if plain(key) in map(plain, varied):
            raise BadInput(f"--vary names {key} twice. Give all its values at once.")
        varied[PLAYERS if plain(key) == PLAYERS else key] = values
    if not varied:
        raise BadInput("Say what to vary, as in --vary KEY=1..8. `simlab show` lists the keys.")
    return varied


def bounds(key: str, text: str) -> tuple[float, float] | None:
    """The ends of `LOW..HIGH`, whole if both are written so. None for other text."""
    ends = re.fullmatch(rf"({_NUMBER})\s*\.\.\s*({_NUMBER})", text)
    if not ends:
        return None
    low, high = map(float if "." in ends[1] + ends[2] else int, ends.groups())
    if low > high:
        raise BadInput(f"The range {text} of {key} is empty. Put the lower number first.")
    return low, high


def listed_values(key: str, text: str) -> list[str]:
    """Values parted by commas, where one may be a range of whole numbers or a [list]."""
    values: list[str] = []
    for item in (item.strip() for item in re.findall(r"\[[^\]]*\]|[^,]+", text) if item.strip()):
        ends = bounds(key, item)
        if ends and (isinstance(ends[0], float) or ends[1] - ends[0] >= MOST_VALUES):
            raise BadInput(
                f"The range {item} of {key} must be up to {MOST_VALUES} whole numbers. List the values instead."
            )
        values += map(str, range(int(ends[0]), int(ends[1]) + 1)) if ends else [item]
    if not values:
        raise BadInput(f"--vary gives {key} no values. Write them as 1,2,3 or 1..8.")
    return list(dict.fromkeys(values))


def place_of(config: Config, key: str) -> tuple[str, int]:
    """For a key as the user may spell it: its cell, and from 1 its place in a list or a text, or else 0."""
    draft = layers.draft_of(config)
    cell, place = draft.set(key, "0", "--vary"), key.strip().rpartition(".")[2]
    if cell not in values_of(config):
        raise BadInput(
            f"{key} (--vary): {next(iter(draft.added.values()), 'It is no value.')} Add it with --set first."
        )
    return cell, int(place) if place.isdecimal() else 0
