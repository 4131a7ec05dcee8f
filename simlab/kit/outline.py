"""What a rulebook declares, read from its class, and where all of it lies in the state and in the config."""

import ast
import inspect
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from difflib import get_close_matches
from functools import cache, cached_property
from types import FunctionType, SimpleNamespace
from typing import Any, Literal, get_args, get_origin, get_type_hints

import numpy as np

from simlab.config.schema import Level, Model
from simlab.engine.game import Source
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
from simlab.errors import BadInput, plain, suggest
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
    Record,
    Seat,
    amount,
    declared_in,
    is_code,
    trusted,
)
from simlab.kit.entries import Moves, Notes
from simlab.kit.lowering import advice
from simlab.kit.lowering.source import is_kits, module_at
from simlab.kit.memory import Array, Link, Scalar, Struct
from simlab.kit.offers import About, Declared, MoveKind
from simlab.kit.pieces.boards import Grid
from simlab.kit.pieces.dice import LEFT
from simlab.kit.pieces.dice import TAKEN as TAKEN_DIE
from simlab.kit.pieces.lists import ShortList
from simlab.kit.pieces.sets import Domain
from simlab.kit.pieces.shapes import MOST_OUTLINES
from simlab.kit.pieces.shapes import Outline as ShapeOutline
from simlab.kit.pieces.slots import Slot, Slots
from simlab.kit.pieces.zones import Zone
from simlab.kit.primitives import Refusal, known, refuse
from simlab.kit.rulebook import Question, Rulebook
from simlab.kit.tables import Rows, bare, columns_of

CARDS, LEVELS, CHARACTERS, PASS = "cards", "levels", "characters", "pass"
MOST_NAMED, QUESTIONS_A_SEAT, LABELS = 256, 4, 61
HEADER = [name for name in ANY_STATE.names or () if name[0] != "_"]
_RESERVED = {
    *HEADER,
    *("seat", "turn", "round", "seats", "rivals", "level", "about", "settings", "log"),
    *("roll", "end_turn", "end_round", "finish", "ask", "ask_all", "then"),
} - {"roll"}
_HOOKS = ("setup", "tiebreak", "to_beat")
"""Methods that simlab calls by their names."""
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


class Outline:
    def __init__(self, rulebook: type[Rulebook], players: range, options: dict[str, Any]) -> None:
        self.rulebook, self.seats, self.options = rulebook, min(max(players), MAX_SEATS), options
        self.is_shipped = rulebook.__module__.startswith("simlab.games.")
        self.teams, self.by_hand = options.get("teams", 0), options["by_hand"]
        self.declared = declared_in(rulebook, Rulebook)
        self.methods = {name: each for name, each in self.declared.items() if isinstance(each, FunctionType)}
        self.tables = {name: each for name, each in self.declared.items() if isinstance(each, Rows)}
        self.fields = {
            name: each for name, each in self.declared.items() if not is_code(each) and name not in self.tables
        }
        self.names = [name for name in (*dir(rulebook), *Rulebook.__annotations__, "settings") if name[0] != "_"]
        self.settings: type[Model] = get_type_hints(rulebook).get("settings", Model)
        self.columns: Callable[[type], dict[str, Any]] = cache(lambda model: columns_of(self, model))
        self.place = self.line_of(rulebook.__name__)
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
        self._check_names()
        self._read_source()
        self._lay_out()
        self._read_methods()

    def line_of(self, name: str) -> tuple[str, int]:
        """Of the statement of the class that declares `name`."""
        owner = next((each for each in self.rulebook.__mro__ if name in vars(each)), self.rulebook)
        file = inspect.getfile(owner)
        classes = (each for each in ast.walk(module_at(file)) if isinstance(each, ast.ClassDef))
        found = next((each for each in classes if each.name == owner.__name__), SimpleNamespace(body=[], lineno=1))
        names = (
            (step, (getattr(step, "name", ""), *(getattr(each, "id", "") for each in ast.iter_child_nodes(step))))
            for step in found.body
        )
        return file, next((step.lineno for step, each in names if name in each), found.lineno)

    def slip(self, name: str, message: str) -> BadInput:
        return BadInput("{}, line {}: {}".format(*self.line_of(name), message))

    @contextmanager
    def _at(self, name: str) -> Iterator[None]:
        try:
            yield
        except Refusal as refusal:
            raise self.slip(name, str(refusal)) from None

    def with_role(self, *roles: str) -> list[str]:
        return [name for role in roles for name, each in self.methods.items() if getattr(each, "role", "") == role]

    def is_owned(self, name: str) -> bool:
        return bool(getattr(self.state.fields.get(name, (None,))[0], "is_by_seat", False))

    def _check_names(self) -> None:
        for name in self.declared:
            if name in _RESERVED or (name[0] == "_" and (name in self.fields or hasattr(Rulebook, name))):
                raise self.slip(name, f"simlab has its own use for the name `{name}`. Choose another.")
        if not self.with_role(marks.MOVE, marks.EACH_ROUND):
            raise self.slip(self.rulebook.__name__, "The game has no moves. Put @kit.move on a method.")
        if not self.with_role(marks.POINTS):
            raise self.slip(self.rulebook.__name__, "The game has no way to score. Put @kit.points on a method.")
        if LEVELS in self.tables and not issubclass(self.tables[LEVELS].row, Level):
            raise self.slip(LEVELS, f"Write `class {self.tables[LEVELS].row.__name__}(kit.Level)` for these rows.")
        for name in get_type_hints(self.rulebook).keys() - {*self.declared, *_RESERVED, *Rulebook.__annotations__}:
            raise self.slip(name, f"`{name}` needs the value that it starts with, as in `{name} = 0`.")

    def _read_source(self) -> None:
        """The state must be laid out before the rules are lowered, so what they may use is judged by their words."""
        files = {inspect.getfile(each) for each in self.rulebook.__mro__ if each not in Rulebook.__mro__}
        homes = [each.__globals__ for each in self.methods.values()]
        used = {
            each
            for home in {id(each): each for each in homes}.values()
            for each in home.values()
            if isinstance(each, FunctionType)
        }
        files |= {each.__code__.co_filename for each in used if each.__module__.split(".")[:1] != ["typing"]}
        trees = [
            module_at(file)
            for file in sorted(files)
            if not is_kits(file)
            and "site-packages" not in file.removeprefix(self.place[0].rpartition("site-packages")[0] + "site-packages")
        ]
        nodes = [node for tree in trees for node in ast.walk(tree)]
        own = [each for each in nodes if isinstance(each, ast.Attribute) and getattr(each.value, "id", "") == "self"]
        shadowed = {id(each) for each in own if each.attr in self.declared}
        self.attributes = [each for each in nodes if isinstance(each, ast.Attribute) and id(each) not in shadowed]
        self.mentions = {each.attr for each in self.attributes}
        self.calls: list[Any] = [each for each in nodes if isinstance(each, ast.Call) and id(each.func) not in shadowed]
        self.each_round = next(iter(self.with_role(marks.EACH_ROUND)), None)
        self._check_methods(nodes)
        self.round_end = next(iter(self.with_role(marks.ROUND_END)), None)
        self.asks = bool(
            {"ask", "ask_all", "then"} & self.mentions or (self.with_role(marks.AUTOMA) and not self.each_round)
        )
        ends_at_once = any(each.arg == "now" for call in self._calls_of("finish") for each in call.keywords)
        self.waits = bool({"choose", "decide"} & self.mentions or self.each_round or ends_at_once)
        self.plain_order = not {"direction", "is_out"} & self.mentions
        self.names_the_start_player = "start_player" in self.mentions
        self.counts_rounds = bool({"end_turn", "end_round"} & self.mentions or self.each_round)
        self.sets_the_turn = any(each.attr == "turn" and isinstance(each.ctx, ast.Store) for each in self.attributes)
        if self.asks and self.each_round:
            raise self.slip(self.each_round, "Under @kit.each_round, ask with `self.decide` or `self.choose`.")
        grids = [each for each in _declarations_in(list(self.fields.values())) if isinstance(each, Grid)]
        self.row_length = 1 + max([0, *(each.columns for each in grids)])
        """A column to spare keeps a step sideways from reaching the next row."""
        self.cells = self.row_length * max([1, *(each.rows for each in grids)])

    def _check_methods(self, nodes: list[Any]) -> None:
        """Python lets a method hide a field of its name, and lets a misspelt `setup` go uncalled."""
        classes = {each.__name__ for each in self.rulebook.__mro__}
        for body in (each.body for each in nodes if isinstance(each, ast.ClassDef) and each.name in classes):
            fields = {getattr(each.targets[0], "id", "") for each in body if isinstance(each, ast.Assign)}
            for name in sorted(fields & {each.name for each in body if isinstance(each, ast.FunctionDef)}):
                raise self.slip(name, f"`{name}` is both a field and a method. Rename one of them.")
        named = {getattr(each, part, "") for each in nodes for part in ("attr", "id")}
        named |= {each.value for each in nodes if isinstance(each, ast.Constant)}
        asked = ("", marks.CHOICE, *(marks.MOVE, marks.AUTOMA) * bool(self.each_round))
        self.unused = [name for name in self.with_role(*asked) if name not in named and name not in _HOOKS]
        for name in (each for each in self.with_role("") if each in self.unused):
            for hook in get_close_matches(name, [each for each in _HOOKS if each not in self.methods], 1, 0.8):
                raise self.slip(name, f"Nothing calls `{name}`. Name it `{hook}`, and simlab will.")

    def _calls_of(self, *names: str) -> list[Any]:
        return [call for call in self.calls if getattr(call.func, "attr", "") in names]

    def _texts_given_to(self, method: str, keyword: str) -> list[str]:
        given = (
            [*call.args[:1], *(each.value for each in call.keywords if each.arg == keyword)]
            for call in self._calls_of(method)
        )
        nodes = sorted(
            (node for each in given for one in each for node in ast.walk(one)),
            key=lambda node: getattr(node, "lineno", 0),
        )
        return list(dict.fromkeys(node.value for node in nodes if isinstance(getattr(node, "value", None), str)))  # type: ignore[attr-defined]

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
        for number, domain in enumerate({each.layout.declaration.of: None for each in self._paths(own, _hides)}):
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

    def paths(self, wanted: Callable[[Any], Any]) -> tuple[Path, ...]:
        """To the pieces whose layouts are `wanted`."""
        return self._paths(
            {name: each for name, (each, _) in self.state.fields.items() if not each.quiet or wanted is _hides}, wanted
        )

    def _read_methods(self) -> None:
        self._check_zones()
        decks = {*self.decks.values(), *(each.layout.declaration.mixes_with for each in self.paths(_is(Zone)))}
        self.hidden = tuple(each for each in self.paths(_hides) if each.dotted not in decks)
        for path in self.hidden:
            path.deck = getattr(path.layout.declaration, "mixes_with", "") or self.decks[path.layout.declaration.of]
        self.is_told = any(path.layout.declaration._is_told for path in self.hidden)
        leaves = {name: list(layout.within())[-1] for name, (layout, _) in self.state.fields.items()}
        self.secrets = tuple(each for name, each in leaves.items() if hasattr(each, "among") and name in self.fields)
        self.granted = tuple(each for each in self.paths(_is(Zone)) if each.layout.declaration.granted)
        self.grants_by_deal = not self.granted
        self.has_setup, self.has_tiebreak, self.has_to_beat = (name in self.methods for name in _HOOKS)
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


def _hides(layout: Any) -> bool:
    return isinstance(layout.declaration, Zone | Slot) and layout.hides


def _declarations_in(declared: Any) -> Iterator[Any]:
    if isinstance(declared, list):
        for each in {id(each): each for each in declared}.values():
            yield from _declarations_in(each)
    elif isinstance(declared, Declaration):
        yield declared
        inner = declared_in(type(declared), Record) if isinstance(declared, Record) else vars(declared)
        yield from _declarations_in(list(inner.values()))


def _like(dtype: Any, piece: Any = None, checked: bool = False) -> Any:
    """The layout of one of the engine's records."""
    if dtype.shape:
        return Array([_like(np.dtype((dtype.base, dtype.shape[1:])), checked=checked)] * dtype.shape[0])
    if dtype.names:
        return Struct(piece or Piece(), {name: _like(dtype[name], checked=checked) for name in dtype.names})
    layout = Scalar(k.TRUTH if dtype.kind == "b" else k.NUMBER, {"l": "q"}.get(dtype.char, dtype.char))
    layout.wraps, layout.name = not checked, "a score"
    return layout
