"""Where all that a rulebook declares lies: in the state, in the config and in the log."""

import ast
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache
from typing import Any, Literal, get_args, get_origin

import numpy as np

from simlab.config.schema import Model
from simlab.engine.inputs import NOTES
from simlab.engine.records import (
    ANY_STATE,
    CARD_EVENTS,
    MAX_SEATS,
    MAX_STATE_BYTES,
    MOVES,
    PROGRESS,
    SCORES,
    TAKEN,
    record,
)
from simlab.errors import plain, suggest
from simlab.kit import kinds as k
from simlab.kit import rulebook as marks
from simlab.kit import sealing
from simlab.kit.declarations import (
    CELLS,
    SITES,
    By,
    Declaration,
    Number,
    OneOf,
    Piece,
    Seat,
    amount,
    trusted,
)
from simlab.kit.entries import Moves, Notes
from simlab.kit.lowering import advice
from simlab.kit.memory import Array, Link, Scalar, Struct
from simlab.kit.offers import About, Declared, MoveKind
from simlab.kit.pieces.dice import LEFT
from simlab.kit.pieces.dice import TAKEN as TAKEN_DIE
from simlab.kit.pieces.lists import ShortList
from simlab.kit.pieces.sets import Domain
from simlab.kit.pieces.shapes import MOST_OUTLINES
from simlab.kit.pieces.shapes import Outline as ShapeOutline
from simlab.kit.pieces.slots import Slot
from simlab.kit.pieces.zones import Zone
from simlab.kit.primitives import known, refuse
from simlab.kit.reading import CARDS, CHARACTERS, HEADER, LEVELS, PASS, Reading
from simlab.kit.rulebook import Question, Rulebook
from simlab.kit.tables import Rows, bare, columns_of

MOST_NAMED, QUESTIONS_A_SEAT = 256, 4
_FIELDS = (
    "A field is a number, True or False, a list of those that keeps its length, kit.one_of(words), a piece such as a "
    "kit.Zone of cards or a kit.ShortList that grows, or kit.each(...) of one of these."
)


@dataclass(eq=False)
class Path:
    """The names that lead from the rulebook to a piece."""

    name: str
    rest: "Path | None"
    layout: Any
    deck: str = ""
    """Where its hidden cards are mixed for a guess."""

    @property
    def dotted(self) -> str:
        return self.name + (f".{self.rest.dotted}" if self.rest else "")


class LaidOut(Reading):
    def __init__(self, rulebook: type[Rulebook], players: range, options: dict[str, Any]) -> None:
        super().__init__(rulebook, players, options)
        self.columns: Callable[[type], dict[str, Any]] = cache(lambda model: columns_of(self, model))
        self.words: dict[str, int] = {}
        self._domains: dict[Any, Domain] = {}
        # The pieces fill these as they are laid out.
        self.prepared: list[Link] = []
        self.counters: list[str] = []
        self.maps: list[str] = list(options.get("maps", ()))
        self.pools: list[Any] = []
        self.held: set[Any] = set()
        self.decks: dict[Domain, str] = {}
        self.has_shapes = False
        self._lay_out()

    def word_number(self, word: str) -> int:
        return self.words.setdefault(word, len(self.words))

    def kind_of_hint(self, hint: Any) -> Any:
        """None if it is no kind that an annotation can give."""
        hint, notes = bare(hint)
        for note, kind in (("seat", k.SEAT), (CELLS, k.CELL), (SITES, k.SITE)):
            if any(each is note or each == note for each in notes):
                return kind
        if get_origin(hint) is Literal:
            return k.Word(get_args(hint)) if isinstance(get_args(hint)[0], str) else k.NUMBER
        table = next((name for name, each in self.tables.items() if each.row is hint), "")
        return k.RowOf(table) if table else {int: k.NUMBER, float: k.FRACTION, bool: k.TRUTH}.get(hint)

    def domain_of_hint(self, hint: Any) -> Domain | None:
        kind, (inner, notes) = self.kind_of_hint(hint), bare(hint)
        listed = [
            *(each for each in notes if isinstance(each, range)),
            *[get_args(inner)] * (get_origin(inner) is Literal),
        ]
        return self.domain(listed[0]) if listed else None if kind in (k.NUMBER, k.SITE) else self.domain(kind)

    @known
    def domain(self, among: Any) -> Domain:
        """There is one object for each, so that two can be told to be the same before play."""
        if isinstance(among, Rows):
            among = among.row
        if isinstance(among, Domain):
            among = among.kind if isinstance(among.kind, k.RowOf) or among.kind in (k.SEAT, k.CELL) else among.values
        if isinstance(among, k.Word | list):
            among = tuple(among.among if isinstance(among, k.Word) else among)
        if among not in self._domains:
            self._domains[among] = self._new_domain(among)
        return self._domains[among]

    def _new_domain(self, among: Any) -> Domain:
        if isinstance(among, tuple | range) and len(among):
            if isinstance(among[0], str):
                list(map(self.word_number, map(str, among)))
            return Domain(k.Word(among) if isinstance(among[0], str) else k.NUMBER, among)  # type: ignore[arg-type]
        if isinstance(among, k.RowOf) and among.table not in self.tables:
            refuse(f"There is no table `{among.table}`. {suggest(among.table, self.tables)}")
        if isinstance(among, k.RowOf) or among in (k.SEAT, k.CELL, k.TRUTH):
            sizes = {k.SEAT: self.seats, k.CELL: self.cells, k.TRUTH: 2}
            return Domain(among, range(sizes.get(among) or self.tables[among.table].most))
        if isinstance(among, tuple | range | k.Kind) or not (
            found := self.kind_of_hint(among) and self.domain_of_hint(among)
        ):
            refuse("This must be the class of a table's rows, some words, a range, kit.Seat or kit.Cell.")
        return found

    def default_table(self, table: str, piece: str) -> Any:
        if table not in self.tables:
            refuse(f"A {piece} needs a table: add `{table} = kit.rows(YourRow)`, or name another with `of=`.")
        return k.RowOf(table)

    def column_kind(self, table: str, column: str) -> Any:
        found = self.columns(self.tables[table].row).get(column)
        return getattr(found[0], "among", None) if isinstance(found, tuple) else None

    def layout(self, declared: Any, name: str, owned: bool = False) -> Any:
        if isinstance(declared, Declaration):
            layout = declared._laid_out(self, name, owned)
        elif isinstance(declared, list) and declared:
            layouts = {
                id(each): self.layout(each, name, owned) for each in {id(each): each for each in declared}.values()
            }
            if len({(each.dtype, getattr(each, "kind", None)) for each in layouts.values()}) > 1:
                refuse(f"The parts of `{name}` must be of one sort and size. {_FIELDS}")
            layout = Array([layouts[id(each)] for each in declared])
        elif isinstance(declared, bool | float):
            layout = Scalar(*((k.TRUTH, "?") if isinstance(declared, bool) else (k.FRACTION, "d")), declared or None)
        elif isinstance(declared, int) and abs(declared) < 1 << 31:
            layout = Number(int(declared), "h" if abs(declared) < 1 << 15 else "i")._laid_out(self, name, owned)
        else:
            refuse(f"`{name}` cannot be kept in a game's state. {_FIELDS}")
        layout.name = name
        return layout

    def _columns(self, model: type[Model], rows: int = 0) -> dict[str, Any]:
        """A table is kept by column, so that a sum over its rows reads one run of memory."""
        found = {}
        for name, column in self.columns(model).items():
            layout = (
                Struct(column.model_construct(), self._columns(column))
                if not isinstance(column, tuple)
                else self.layout(column[0], name)
            )
            found[name] = Array([layout] * rows) if rows else layout
        return found

    def _lay_out(self) -> None:
        config: dict[str, Any] = {}
        for name in ("settings", *self.tables):
            with self._at(name):
                table = self.tables.get(name)
                config |= (
                    {f"_{name}": Struct(table, self._columns(table.row, table.most))}
                    if table
                    else self._columns(self.settings)
                )
                config |= {f"_{name}_count": self.layout(0, name)} if table else {}
        config["_level"] = self.layout(OneOf(k.RowOf(LEVELS)) if LEVELS in self.tables else 0, "level")
        config["_named"] = self.layout([0] * MOST_NAMED, "names")
        own = {}
        for name, declared in self.fields.items():
            with self._at(name):
                own[name] = self.layout(declared, name)
        for number, domain in enumerate({each.layout.declaration.of: None for each in self._paths(own, hides)}):
            if domain not in self.decks:
                own[f"_unseen{number}"] = self.layout(Zone(seen_by="nobody", of=domain), f"_unseen{number}")
        if self.has_shapes:
            config["_outlines"] = self.layout(ShortList(MOST_OUTLINES, ShapeOutline()), "shapes")
        self.state: Any = self._state(
            own, {name: Link(config[f"_{name}"], k.CONFIG) for name in ("level",) if LEVELS in self.tables}
        )
        config |= {f"_prepared{number}": link.layout for number, link in enumerate(self.prepared)}
        config["_start"] = _like(np.dtype(("i8", -(-self.state_bytes // 8))))
        self.config = Struct(self.settings.model_construct(), config)
        self.state.links |= {"settings": Link(self.config, k.CONFIG)}
        self.state.links |= {"_outlines": Link(config["_outlines"], k.CONFIG)} if self.has_shapes else {}
        offsets = {id(layout): offset for layout, offset in self.config.fields.values()}
        for link in (*self.prepared, *self.state.links.values()):
            link.offset = offsets.get(id(link.layout), link.offset)
        self.start_at = self.config.fields["_start"][1]
        for struct in (self.state, self.config):
            for layout, offset in struct.fields.values():
                for part in layout.within():
                    part.home = offset, offset + layout.dtype.itemsize

    def _state(self, own: dict[str, Any], links: dict[str, Link]) -> Struct:
        header = {name: _like(ANY_STATE[name]) for name in HEADER}
        self.seat_domain = self.domain(Seat)
        character = self.layout(OneOf(k.RowOf(CHARACTERS)) if CHARACTERS in self.tables else 0, "character")
        header["character"] = Array([Scalar(character.kind, "h", None, character.domain)] * MAX_SEATS, self.seat_domain)
        for each in (header["character"].item, *header.values()):
            each.fixed = advice.READ_ONLY
        turn, starter = (Scalar(k.SEAT, "h", None, self.seat_domain) for _ in range(2))
        turn.strict = starter.strict = True
        flow: dict[str, Any] = dict.fromkeys(("_over", "_round_ended", "_restarts", "_reversed"), False)
        flow |= {"_out": By(Seat, False), "_winners": trusted("B"), "_most_rounds": amount(self.options["most_rounds"])}
        if self.asks:
            flow |= {"_about": 0, "_waiting": trusted("b"), "_fresh": trusted("b")}
            flow |= {"_asked": [Question()] * QUESTIONS_A_SEAT * self.seats}
        flow |= {"_asking": trusted("b"), "_top": trusted("h")} if self.waits else {}
        fields = (
            header | own | {"turn": turn, "_starter": starter} | {n: self.layout(each, n) for n, each in flow.items()}
        )
        self.state = Struct(None, fields)  # moves are read against the fields, and the log is sized by the moves
        self._read_moves()
        if self.at_once:
            self.before_at = -(-self.state.dtype.itemsize // 8) * 8
            sealed = {"_before": [trusted("q")] * (self.before_at // 8), "_answers": 0, "_followed": False}
            sealed["_answer"] = [sealing.Answer()] * sealing.MOST_ANSWERS
            fields |= {name: self.layout(each, name) for name, each in sealed.items()}
        self.stack = self.options["stack"] // 8 * 8
        fields |= {"_stack": _like(np.dtype(("i8", self.stack // 8)))} if self.waits else {}
        fields["log"] = self._log()
        rules = object.__new__(self.rulebook)
        vars(rules).update({name: self.domain(k.RowOf(name)) for name in self.tables}, _outline=self)
        links |= {
            "_moves": _like(MOVES, Moves()),
            "_scores": _like(SCORES, checked=True),
            "_notes": _like(NOTES, Notes()),
        }
        state = Struct(
            rules, fields | {n: each if isinstance(each, Link) else Link(each, k.OUT) for n, each in links.items()}
        )
        state.links["_progress"] = Link(_like(record(**PROGRESS)), k.CHANCE)
        state.links["_spare"] = Link(
            Struct(rules, {n: each for n, each in fields.items() if not isinstance(each, Link)}),
            k.OUT,
            sealing.SPARE_AT,
        )
        self.state_bytes, self.live_bytes = state.dtype.itemsize, state.fields["log"][1]
        self.own_at = sum(state.fields["granted"][1:]) + state.fields["granted"][0].dtype.itemsize
        self.own_bytes = self.live_bytes - self.own_at
        if self.state_bytes > MAX_STATE_BYTES:
            self._too_large(state)
        return state

    def _too_large(self, state: Struct) -> None:
        sizes = {name: layout.dtype.itemsize for name, (layout, _) in state.fields.items() if name in self.fields}
        sizes |= dict.fromkeys(list(self.first_cards)[:1], state.fields["log"][0].dtype.itemsize)
        name = max(sizes, key=sizes.__getitem__)
        remedy = "Lower its `most`, or the number of players" if name in self.tables else "Make it smaller"
        raise self.slip(
            name,
            f"A game's state may take {MAX_STATE_BYTES:,} bytes, and this one takes {self.state_bytes:,}. "
            f"`{name}` takes most, {sizes[name]:,}. {remedy}.",
        )

    def _read_moves(self) -> None:
        self.kinds: list[Any] = []
        for name in self.with_role(marks.MOVE, marks.CHOICE, marks.AUTOMA):
            with self._at(name):
                self.kinds.append(Declared(self, len(self.kinds), name))
        self._named = {kind.name: kind for kind in self.kinds}
        self.kinds.append(passing := MoveKind(len(self.kinds), PASS))
        self.picks: dict[str, MoveKind] = {}
        for verb in self._texts_given_to("choose", "verb"):
            self.picks[verb] = MoveKind(len(self.kinds), verb)
            self.kinds.append(self.picks[verb])
        self.passing, self.about = passing, About(self.domain(k.RowOf(CARDS)) if CARDS in self.tables else None)
        self.automa = next((self._named[name] for name in self.with_role(marks.AUTOMA) if not self.each_round), None)
        self.moves = tuple(self._named[name] for name in self.with_role(marks.MOVE))
        asked = sealing.asked_by(self.calls, "ask", "ask_all", "then")
        self.asked = tuple(kind for name, kind in self._named.items() if name in asked or kind is self.automa)
        self.moves_and_asked = tuple(dict.fromkeys((*self.moves, *self.asked)))
        for name in sealing.asked_by(self.calls, "ask_all") & self._named.keys():
            self._named[name].is_sealed = sealing.is_sealed(self, name)
        self.at_once = any(kind.is_sealed for kind in self.kinds)
        self.taking = tuple(kind for kind in self._named.values() if kind.takes and not self.by_hand)
        self.takes_cards = any(TAKEN in each.events for kind in self.taking for each in kind.takes)
        self.by_luck = not self.takes_cards

    def _log(self) -> Struct:
        taken = {each.kind for kind in self.taking for each in kind.takes}
        tables = [
            name
            for name, each in self.tables.items()
            if each.report or (each.report is None and k.RowOf(name) in self.held | taken)
        ]
        self.first_cards, cards = dict[str, int](), 0
        for name in sorted(tables, key=lambda name: name != CARDS):
            self.first_cards[name], cards = cards, cards + self.tables[name].most
        more = tuple(word for words in self.options["more_cards"].values() for word in words)
        self.more_cards, self.first_more = self.domain(more or ("",)), cards
        self.first_faces, firsts = dict[str, int](), dict[Any, int]()
        for pool in self.pools:  # a pool that rolls no plain dice of its own holds another's
            own = isinstance(pool.of.kind, k.RowOf) or not (pool.dice or pool.uses or pool.per_player)
            shared = next((key for key in firsts if key[0] == pool.of and own), (pool.of, pool._name))
            self.first_faces[pool._name] = firsts.setdefault(shared, sum(key[0].size for key in firsts))
        takes = [
            ast.unparse(call.func)
            for call in self._calls_of("take", "give")
            if len(call.args) == 1 + (call.func.attr == "give")
        ]
        self.drafts_dice = not self.by_hand and any(pool._name in each for pool in self.pools for each in takes)
        self.fates = self.options["fates"] or (TAKEN_DIE, LEFT) * self.drafts_dice
        self.uses = tuple(dict.fromkeys(use for pool in self.pools for use in pool.uses))
        self.die_events = self.domain(("rolled", *self.fates, *self.uses))
        self.first_move_counter = len(self.counters)
        for kind in () if self.by_hand else self.kinds:
            name = f"{plain(kind.name)}_moves"
            self.counters.append(name if name not in self.counters else f"{name}_{kind.number}")
        shapes = {
            "cards": ("i2", (max(cards + len(more), 1), self.seats, len(CARD_EVENTS))),
            "dice": ("i2", (max(sum(key[0].size for key in firsts), 1), self.die_events.size)),
            "counters": ("i4", (self.seats, max(len(self.counters), 1))),
        }
        return _like(
            np.dtype([*((name, *each) for name, each in shapes.items()), ("kept", "?"), ("begun", "?")], align=True)
        )

    def _paths(self, fields: dict[str, Any], wanted: Callable[[Any], Any]) -> tuple[Path, ...]:
        found = []
        for name, layout in fields.items():
            while isinstance(layout, Array):
                layout = layout.item
            if isinstance(layout, Struct):
                inner = self._paths({key: each for key, (each, _) in layout.fields.items()}, wanted)
                found += (
                    [Path(name, None, layout)] if wanted(layout) else [Path(name, each, each.layout) for each in inner]
                )
        return tuple(found)


def hides(layout: Any) -> bool:
    return isinstance(layout.declaration, Zone | Slot) and layout.hides


def _like(dtype: Any, piece: Any = None, checked: bool = False) -> Any:
    """The layout of one of the engine's records."""
    if dtype.shape:
        return Array([_like(np.dtype((dtype.base, dtype.shape[1:])), checked=checked)] * dtype.shape[0])
    if dtype.names:
        return Struct(piece or Piece(), {name: _like(dtype[name], checked=checked) for name in dtype.names})
    layout = Scalar(k.TRUTH if dtype.kind == "b" else k.NUMBER, {"l": "q"}.get(dtype.char, dtype.char))
    layout.wraps, layout.name = not checked, "a score"
    return layout
