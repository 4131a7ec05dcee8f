"""From a rulebook to the `Game` that the engine knows."""

from functools import partial
from typing import Any, get_args

from simlab.config.config import Config
from simlab.config.schema import Schema, Table
from simlab.engine.game import Game, Source
from simlab.engine.records import MAX_SEATS
from simlab.kit.declared import components
from simlab.kit.declared.expressions import DEALS, ROLLS
from simlab.kit.declared.inputs import inputs_of
from simlab.kit.declared.outline import CARDS, CHARACTERS, LEVELS, Outline, columns_of
from simlab.kit.declared.rulebook import POINTS, Pool, Rulebook, Zone
from simlab.kit.declared.rules import Derived
from simlab.kit.declared.wording import PASS, Wording

MOST_ROUNDS = 200
_WORDS = ("move_text", "outcome_text", "position_text", "describe_position")


def declare(
    rules: type[Rulebook], *, name: str, title: str, players: range, most_rounds: int = MOST_ROUNDS, **more: Any
) -> Game:
    """A game still going after `most_rounds` is capped. `more` are further fields of `Game`, such as `credit`."""
    outline = Outline(rules, min(max(players), MAX_SEATS))
    if 1 in players and not ("to_beat" in outline.methods and LEVELS in outline.tables):
        needs = "`levels = kit.rows(YourLevel)`, and a method `to_beat(self) -> int` for the score that loses"
        raise outline.slip(rules.__name__, f"A game that one can play alone needs {needs}.")
    derived = Derived(outline, most_rounds)
    wording = Wording(outline, derived.arguments)
    parts: dict[str, Any] = derived.kernels() | {each: getattr(wording, each) for each in _WORDS}
    parts["INPUTS"] = inputs_of(outline, derived.arguments)
    found: dict[str, Any] = {
        "default_players": max(players),
        "rules_version": 1 + _may_be_empty(outline),
        "schema": Schema(outline.settings, {key: _table(outline, key) for key in outline.tables}),
        "state": outline.state,
        "build": partial(components.build, outline),
        "chance": _chance(outline, derived),
        "score_sources": tuple(outline.with_role(POINTS)),
        "endings": tuple(outline.endings) or ("finished",),
        "counters": tuple(f"{kind}_moves" for kind in (*outline.kinds, PASS)),
        "hidden": {},  # `redeal` is derived from what each zone says, so `check` has no claim to hold it to
        "by_seat": tuple(filter(outline.is_owned, outline.fields)),
        "solo_bot": "the score to beat" if 1 in players else "",
        "derived": parts | {"WORDING": wording},
    }
    return Game(name=name, title=title, players=players, **found | _pieces(outline, derived) | more)


def _may_be_empty(outline: Outline) -> bool:
    """In version 1 an empty number counted as -1, so its runs must not pass for runs of today's rules."""
    models = [outline.settings, *(table.row for table in outline.tables.values())]
    hints = (hint for model in models for name, hint in columns_of(model).items() if name != "target")
    return any(type(None) in get_args(hint) for hint in hints)


def _table(outline: Outline, name: str) -> Table:
    row = outline.tables[name].row

    def how_to_grow(rows: int) -> str:
        return str(outline.slip(name, f"Write `kit.rows({row.__name__}, most={rows})`, or more."))

    return Table(row, outline.most(name), how_to_grow=how_to_grow)


def _chance(outline: Outline, derived: Derived) -> tuple[Source, ...]:
    rolls = any(ROLLS in derived.methods.method(name).does for name in outline.methods)
    return (Source("decks", "decks"),) * bool(derived.zones) + (Source("dice", "dice"),) * rolls


def _pieces(outline: Outline, derived: Derived) -> dict[str, Any]:
    found: dict[str, Any] = {}
    if CHARACTERS in outline.tables:
        found["characters"] = _characters
    for name, pool in outline.fields_of(Pool).items():
        found["dice"] = partial(components.dice, name, pool, derived.drafts_dice)
    if CARDS in outline.tables and (derived.zones or derived.takes_cards or derived.uses_cards):
        starts_dealt = "setup" in outline.methods and DEALS in derived.methods.method("setup").does
        grantable = any(zone.granted for zone in outline.fields_of(Zone).values()) or (
            starts_dealt and not derived.takes_cards
        )
        found["cards"] = partial(components.cards, grantable, not derived.uses_cards)
    return found


def _characters(config: Config) -> list[str]:
    return [row.name for row in config.tables[CHARACTERS]]
