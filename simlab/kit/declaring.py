"""From a rulebook to the `Game` that the engine knows."""

from collections.abc import Mapping, Sequence
from functools import partial
from inspect import signature
from typing import Any, get_args

from simlab.config.config import Config
from simlab.config.schema import Schema, Table
from simlab.engine.game import Card, Dice, Die, Face, Game
from simlab.engine.records import TOGETHER, USED
from simlab.errors import suggest
from simlab.kit.declarations import Declaration
from simlab.kit.kinds import RowOf
from simlab.kit.outline import Outline
from simlab.kit.reading import CHARACTERS, LEVELS
from simlab.kit.rulebook import Rulebook
from simlab.kit.rules import Rules
from simlab.kit.tables import bare

MOST_ROUNDS, STACK_BYTES = 200, 1024
_OF_THE_SCHEMA = ("readings", "needs", "added")


def declare(
    rulebook: type[Rulebook],
    *,
    name: str,
    title: str,
    players: int | range,
    most_rounds: Any = MOST_ROUNDS,
    by_hand: bool = False,
    more_cards: Mapping[str, Sequence[str]] | None = None,
    fates: tuple[str, ...] = (),
    maps: tuple[str, ...] = (),
    bots: Mapping[str, Any] | None = None,
    stack: int = STACK_BYTES,
    **more: Any,
) -> Game:
    """docs/kit.md says what each is for. `more` are further fields of `Game`, such as `credit`."""
    players = range(players, players + 1) if isinstance(players, int) else players
    if not isinstance(players, range) or not players or not isinstance(more.get("teams", 0), int):
        raise ValueError("Write `players=4` or `players=range(2, 5)`, and `teams=2` for seats 1 and 3 against 2 and 4.")
    for key in more.keys() - (known := {*_OF_THE_SCHEMA, *signature(Game).parameters, *signature(declare).parameters}):
        raise ValueError(f"kit.declare has no `{key}`. {suggest(key, sorted(known))}")
    options = {"most_rounds": most_rounds, "by_hand": by_hand, "more_cards": more_cards or {}, "fates": fates}
    outline = Outline(rulebook, players, options | {"maps": maps, "bots": dict(bots or {}), "stack": stack} | more)
    rules, against_the_game = Rules(outline), 1 in players or outline.teams == TOGETHER
    if against_the_game and not (outline.has_to_beat or outline.automa_points or _names_winners(outline)):
        needs = "a method `to_beat(self) -> int` for the score that loses, @kit.automa_points, or `finish(winners=...)`"
        raise outline.slip(rulebook.__name__, f"A game that is played alone or together needs {needs}.")
    tables = {key: _table(outline, key) for key, rows in outline.tables.items() if not rows.joins}
    found: dict[str, Any] = {
        "default_players": max(players),
        "rules_version": 1 + (_may_be_empty(outline) and not outline.is_shipped),
        "schema": Schema(
            outline.settings,
            tables,
            tuple(outline.maps),
            **{key: more.pop(key) for key in _OF_THE_SCHEMA if key in more},
        ),
        "state": outline.state.dtype,
        "build": rules.build,
        "chance": outline.chance,
        "score_sources": tuple(each.name for each in outline.points),
        "bot_sources": tuple(each.name for each in outline.automa_points),
        "endings": outline.endings.values[1:],
        "counters": tuple(outline.counters),
        "counts_rounds": outline.counts_rounds,
        "solo_bot": ("the automa" if outline.automa_points else "the score to beat") * against_the_game,
        "vocabularies": _vocabularies(outline),
        "cards": partial(_cards, rules),
        "dice": partial(_dice, rules) if outline.pools else None,
        "rulebook": rules,
    }
    if CHARACTERS in outline.tables:
        found["characters"] = lambda config: [
            row.name for row in outline.tables[CHARACTERS].in_play(config, CHARACTERS, 0)
        ]
    return Game(name=name, title=title, players=players, **found | more)


def _names_winners(outline: Outline) -> bool:
    return any(
        call.args[1:] or any(each.arg == "winners" for each in call.keywords) for call in outline._calls_of("finish")
    )


def _may_be_empty(outline: Outline) -> bool:
    """In version 1 an empty number counted as -1, so its runs must not pass for runs of today's rules."""
    models = [outline.settings, *(table.row for table in outline.tables.values())]
    fields = (model.model_fields.get(name) for model in models for name in outline.columns(model) if name != "target")
    return any(type(None) in get_args(each.annotation) for each in fields if each)


def _table(outline: Outline, name: str) -> Table:
    table = outline.tables[name]

    def how_to_grow(rows: int) -> str:
        return str(outline.slip(name, f"Write `kit.rows({table.row.__name__}, most={rows})`, or more."))

    growing: dict[str, Any] = {} if outline.is_shipped else {"how_to_grow": how_to_grow}
    return Table(**dict[str, Any](row=table.row, most=table.most) | growing | table.options)


def _vocabularies(outline: Outline) -> dict[str, Any]:
    """Columns that share their words are listed together."""
    columns: dict[int, tuple[Any, list[str]]] = {}
    for table, rows in outline.tables.items():
        for name, field in rows.row.model_fields.items():
            for words in (
                each for each in (*field.metadata, *bare(field.annotation)[1]) if isinstance(each, Declaration)
            ):
                if hasattr(words, "vocabulary"):
                    columns.setdefault(id(words), (words.vocabulary, []))[1].append(f"{table}.{name}")
    return {", ".join(names): vocabulary for vocabulary, names in columns.values()}


def _cards(rules: Rules, config: Config) -> list[Card]:
    """Reports compare a card with those of its `kind`. A row may also say whether it is `passive` or `grantable`."""
    outline, found = rules.outline, []
    is_dealt = outline.by_luck and not outline.by_hand and rules.lowered.setup_deals
    for name, first in outline.first_cards.items():
        table = outline.tables[name]
        used = any(USED in each.events and each.kind == RowOf(name) for kind in outline.taking for each in kind.takes)
        granted = [each.layout.declaration.of.kind for each in outline.granted]
        grantable = outline.by_hand or RowOf(name) in granted or (is_dealt and not granted)
        usual = {"kind": name.removesuffix("s"), "grantable": grantable, "passive": not used and not outline.by_hand}
        for number, row in enumerate(table.in_play(config, name, 0), first):
            facts = {key: getattr(row, key, each) for key, each in usual.items()}
            kind = table.report if isinstance(table.report, str) else str(facts["kind"])
            if getattr(row, "is_reported", True):
                found.append(Card(number, row.name, kind, bool(facts["grantable"]), bool(facts["passive"])))
    more = [(kind, word) for kind, words in outline.options["more_cards"].items() for word in words]
    return found + [
        Card(number, word.title() if word.islower() else word, kind, False)
        for number, (kind, word) in enumerate(more, outline.first_more)
    ]


def _dice(rules: Rules, config: Config, players: int) -> Dice:
    """Pools that share their faces are reported as the first of them."""
    outline, dice = rules.outline, list[Die]()
    game = rules._built(config, players, config.tables[LEVELS][0] if config.tables.get(LEVELS) else None).game
    paths = outline.paths(lambda each: each.declaration in outline.pools)
    for first, path in {outline.first_faces[each.layout.declaration._name]: each for each in reversed(paths)}.items():
        pool = path.layout.get(game, "state", 0)
        kinds = {die: (pool._dice[die], pool._faces[die]) for die in pool._kinds} or {
            pool._name: (pool._dice, list(pool.of)[: pool._sides])
        }
        dice[:0] = [
            Die(
                die,
                count + pool.per_player * players,
                tuple(_face(first + pool.of.number(face), face) for face in faces),
            )
            for die, (count, faces) in kinds.items()
        ]
    return Dice(tuple(dice), outline.fates, outline.uses)


def _face(number: int, face: Any) -> Face:
    return Face(number, str(face), tuple(map(str, getattr(face, "icons", [face]))))
