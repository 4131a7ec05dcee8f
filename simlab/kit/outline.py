"""A rulebook as its lowered rules ask about it: what is hidden, what is scored, what the bots notice."""

import inspect
from collections.abc import Callable
from functools import cached_property
from types import SimpleNamespace
from typing import Any

from simlab.engine.game import Source
from simlab.errors import suggest
from simlab.kit import kinds as k
from simlab.kit import rulebook as marks
from simlab.kit.declarations import (
    Number,
)
from simlab.kit.laying_out import LaidOut, Path, hides
from simlab.kit.memory import Array
from simlab.kit.pieces.boards import Grid
from simlab.kit.pieces.sets import Domain
from simlab.kit.pieces.slots import Slots
from simlab.kit.pieces.zones import Zone
from simlab.kit.primitives import known, refuse
from simlab.kit.reading import HOOKS
from simlab.kit.rulebook import Rulebook

LABELS = 61


class Outline(LaidOut):
    def __init__(self, rulebook: type[Rulebook], players: range, options: dict[str, Any]) -> None:
        super().__init__(rulebook, players, options)
        self._check_zones()
        decks = {*self.decks.values(), *(each.layout.declaration.mixes_with for each in self.paths(_is(Zone)))}
        self.hidden = tuple(each for each in self.paths(hides) if each.dotted not in decks)
        for path in self.hidden:
            path.deck = getattr(path.layout.declaration, "mixes_with", "") or self.decks[path.layout.declaration.of]
        self.is_told = any(path.layout.declaration._is_told for path in self.hidden)
        leaves = {name: list(layout.within())[-1] for name, (layout, _) in self.state.fields.items()}
        self.secrets = tuple(each for name, each in leaves.items() if hasattr(each, "among") and name in self.fields)
        self.granted = tuple(each for each in self.paths(_is(Zone)) if each.layout.declaration.granted)
        self.grants_by_deal = not self.granted
        self.has_setup, self.has_tiebreak, self.has_to_beat = (name in self.methods for name in HOOKS)
        self.points, self.automa_points = (
            tuple(SimpleNamespace(number=number, name=name) for number, name in enumerate(self.with_role(role)))
            for role in (marks.POINTS, marks.AUTOMA_POINTS)
        )
        endings = self.options.get("endings") or [
            each for each in self._texts_given_to("finish", "ending") if each != "capped"
        ]
        unnamed = any(
            not call.args and "ending" not in [each.arg for each in call.keywords] for call in self._calls_of("finish")
        )
        self.endings = self.domain(tuple(dict.fromkeys(("capped", *endings, *["finished"] * (unnamed or not endings)))))
        self._read_hints()

    def is_owned(self, name: str) -> bool:
        return bool(getattr(self.state.fields.get(name, (None,))[0], "is_by_seat", False))

    def paths(self, wanted: Callable[[Any], Any]) -> tuple[Path, ...]:
        """To the pieces whose layouts are `wanted`."""
        return self._paths(
            {name: each for name, (each, _) in self.state.fields.items() if not each.quiet or wanted is hides}, wanted
        )

    def _read_hints(self) -> None:
        hints = [
            SimpleNamespace(
                name=name, yields=inspect.isgeneratorfunction(each), count=each.__code__.co_argcount - 1, **vars(each)
            )
            for name in self.with_role(marks.HINT)
            for each in [self.methods[name]]
        ]
        self.position_hints = tuple(each for each in hints if not each.moves)
        for hint in hints:
            for name in hint.moves:
                if not (kind := self._named.get(name) or self.picks.get(name)):
                    raise self.slip(hint.name, f"{name!r} is no move. {suggest(name, [*self._named, *self.picks])}")
                kind.hints = (*kind.hints, hint)
        self.noticed = self.paths(lambda each: _is(Slots)(each) or (_is(Zone)(each) and each.declaration._is_noticed))

    @known
    def noticed_kinds(self) -> tuple[Any, ...]:
        """Asked for last, when each `choose` has said what it is among."""
        for argument in (each for kind in self.kinds for each in kind.arguments):
            own = self.paths(lambda each, piece=argument.piece: each.declaration is piece)  # type: ignore[misc]
            if argument.kind in (k.CELL, k.SITE):
                argument.lies_in = own if isinstance(argument.piece, Grid) else self.paths(_is(Grid))
            elif argument.is_row:
                zones = self.paths(lambda each: _is(Zone)(each) and each.declaration._remembers)
                argument.lies_in = tuple(
                    each
                    for each in zones
                    if each.layout.declaration.of is argument.domain
                    and argument.piece is None
                    and "show" in self.mentions
                )
            elif argument.is_handful or (argument.is_place and isinstance(argument.piece, Slots)):
                argument.lies_in = own
        return tuple(kind for kind in self.kinds if kind.hints or any(each.lies_in for each in kind.arguments))

    def _check_zones(self) -> None:
        zones = {each.dotted: each.layout.declaration for each in self.paths(_is(Zone))}
        for name, zone in zones.items():
            near = [
                key
                for key, each in zones.items()
                if each.of is zone.of and key in self.fields and (zone._owned or not each._owned)
            ]
            numbers = self.columns(self.tables[zone.of.kind.table].row) if zone._is_logged else {}
            choices: dict[str, list[Any]] = {
                "start": [
                    key for key, each in numbers.items() if isinstance(each, tuple) and isinstance(each[0], Number)
                ],
                "refill": near,
                "mixes_with": [each for each in near if zones[each].seen_by == "nobody"],
                "granted": [True] * zone._owned,
            }
            for option, allowed in choices.items():
                if (given := getattr(zone, option)) and given not in allowed:
                    known = suggest(given, allowed) if option != "granted" else "It is for a zone that each seat has."
                    raise self.slip(name.partition(".")[0], f"`{option}` cannot be {given!r} here. {known}")

    @cached_property
    def chance(self) -> tuple[Source, ...]:
        deals = bool(self.held or "at_random" in self.mentions)
        rolls = bool({"roll", "throw", "reroll"} & self.mentions)
        return self.options.get("chance") or (Source("decks", "decks"),) * deals + (Source("dice", "dice"),) * rolls

    @cached_property
    def may_lack_a_seat(self) -> bool:
        """Whether a field or a choice can give kit.NONE where it might give a seat."""
        domains = (getattr(each, "domain", None) for each in self.state.within() if not isinstance(each, Array))
        return self.waits or any(each is not None and each.is_seats for each in domains)

    @cached_property
    def guessing(self) -> int:
        """The source that a guess at hidden cards draws on."""
        return next((at for at, each in enumerate(self.chance) if each.kind == "decks"), 0)

    @cached_property
    def needs(self) -> dict[str, str]:
        """What to say when the rules name something that is not there, or set what they may not."""
        tables = {
            name: f"`self.{name}` needs a table: add `{name}s = kit.rows(YourRow)` to the class." for name in ("level",)
        }
        waits = "Write `self.choose(...)` or `self.decide(...)` in the file of the class."
        turn = {"seat=": "Set `self.turn` to hand the turn on, or `ask` a seat.", "round=": "Call `self.end_round()`."}
        return tables | turn | {"_asking": waits, "_about": "Only a choice that `ask` asks is `about` something."}

    @known
    def source_named(self, name: str) -> int:
        """By its name, or else the first of that kind."""
        found = [
            at for field in ("name", "kind") for at, each in enumerate(self.chance) if getattr(each, field) == name
        ]
        return (
            found[0]
            if found
            else refuse(f"{name!r} is no source of chance. {suggest(name, [each.name for each in self.chance])}")
        )

    @known
    def is_move(self, name: str) -> bool:
        return name in self._named

    @known
    def kind_named(self, name: str) -> Any:
        if name not in self._named:
            refuse(f"Ask for a method under @kit.choice, as `self.NAME` with no (). {suggest(name, self._named)}")
        return self._named[name]

    @known
    def pick_named(self, verb: str) -> Any:
        return self.picks.get(verb) or refuse(
            'Write the words out where they are used, as in `self.choose("discard", hand)`.'
        )

    def kind_of(self, move: int) -> Any:
        return self.kinds[move & (1 << 15) - 1]

    @known
    def label_of(self, name: str) -> int:
        """What the bots know a choice by. It stays the same when other rules are edited."""
        return 1 + sum(place * letter for place, letter in enumerate(name.encode(), 1)) % LABELS

    @known
    def first_card(self, domain: Domain) -> int:
        table = getattr(domain.kind, "table", "")
        if table and table not in self.first_cards:
            refuse(f"The card report has no table `{table}`. Write `kit.rows(..., report=True)`.")
        return self.first_cards[table] if table else self.first_more


def _is(piece: type) -> Callable[[Any], bool]:
    return lambda layout: isinstance(layout.declaration, piece)
