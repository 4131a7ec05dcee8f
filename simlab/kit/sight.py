"""What bots are told of a rulebook's game. All of it follows from the declarations."""

from collections.abc import Iterator
from functools import cache
from typing import Any

from simlab.engine.inputs import (
    ANY_SIZE,
    FEW,
    MANY,
    SEAT,
    Argument,
    Aspect,
    Bits,
    Component,
    Input,
    Inputs,
    Sort,
    up_to,
)
from simlab.kit import kinds as k
from simlab.kit.lowering.lowered import Lowered
from simlab.kit.memory import Array, Packed, Scalar
from simlab.kit.outline import LABELS
from simlab.kit.pieces.boards import Grid
from simlab.kit.pieces.lists import ShortList
from simlab.kit.pieces.sets import Domain, Set
from simlab.kit.pieces.slots import Slot
from simlab.kit.pieces.zones import Zone

FEW_VALUES, MOST_CELLS, IN_ORDER = 64, 256, 8
"""An argument with more values is not learnt value by value; and a longer list of things is read in any order."""


class Sight:
    def __init__(self, outline: Any, lowered: Lowered) -> None:
        self.outline, self.lowered, self.component = outline, lowered, cache(self._component)
        self.over: dict[str, Any] = {}
        """For each field that is a list, the things that index it."""

    def inputs(self) -> Inputs:
        outline, fields = self.outline, self.outline.state.fields
        by_seat = [name for name, (each, _) in fields.items() if getattr(each, "indexed_by", None) is k.SEAT]
        own = [
            each
            for name in outline.fields.keys() & fields.keys()
            for each in self._of(
                name, fields[name][0].item if name in by_seat else fields[name][0], (), fields[name][0].quiet
            )
        ]
        own.sort(key=lambda each: list(fields).index(each.paths.partition(".")[0]))
        hands = [
            each
            for each in outline.hidden
            if each.layout.declaration.seen_by != "nobody" and not outline.is_owned(each.deck)
        ]
        found: dict[str, Any] = {
            "arguments": {
                kind.number: [part for each in enumerate(kind.arguments) for part in self._parts(*each, own, by_seat)]
                for kind in outline.kinds
            },
            "kinds": {kind.name: kind.number for kind in outline.kinds},
            "aspects": [
                Aspect(self._meaning(among and outline.domain(among), MANY), ways)
                for among, ways in self.lowered.aspects
            ],
            "paired": any(
                sum(not each.is_row and each.kind is not k.SEAT for each in kind.arguments) > 1
                for kind in outline.kinds
            ),
            "needs_guess": any(each.total and each.seen_by != "all" for each in own)
            or (bool(outline.hidden or outline.secrets) and self.lowered.hints_peek),
            "mixed": any(each.owned for each in outline.secrets) or outline.at_once or bool(hands),
            "sealed": "_before" * outline.at_once,
        }
        return Inputs([*own, *self._of_the_flow()], by_seat, **found | outline.options["bots"])

    def _of_the_flow(self) -> Iterator[Input]:
        outline = self.outline
        yield Input("turn", SEAT)
        yield from [Input("_starter", SEAT)] * outline.names_the_start_player
        yield from [Input("_reversed", up_to(1)), Input("_out", up_to(1))] * (not outline.plain_order)
        yield from [Input("_asking", Sort(LABELS + 1))] * outline.waits
        if outline.asks:
            yield from (Input("_asked.kind", Sort(len(outline.kinds)), slice(1)), Input("_asked.times", FEW, slice(1)))
            yield Input("_about", self._meaning(outline.about.domain, MANY))

    def _component(self, table: str) -> Component:
        rows = self.outline.tables[table]
        if rows.joins:
            return Component(rows.joins[0], lambda setup: [None] * len(rows.first) + rows.joined(setup.config))
        return Component(
            table, (lambda setup: rows.in_play(setup.config, table, setup.players)) if rows.order or rows.only else None
        )

    def _meaning(self, domain: Domain | None, otherwise: Any = ANY_SIZE) -> Any:
        if domain is not None and isinstance(domain.kind, k.RowOf):
            return self.component(domain.kind.table)
        if domain is None or domain.size > (
            MOST_CELLS if domain.kind is k.CELL else FEW_VALUES if domain.kind is k.NUMBER else 1 << 15
        ):
            return otherwise
        return SEAT if domain.is_seats else Sort(domain.size)

    def _of(self, path: str, layout: Any, axes: tuple[Any, ...], quiet: bool = False) -> Iterator[Input]:
        """`axes` are the lists that it lies in, but for the one of seats."""
        if quiet or layout.quiet:
            return
        kind = axes[-1].indexed_by if axes else None
        over: Any = self.component(kind.table) if isinstance(kind, k.RowOf) else "place"
        self.over[path] = len(axes) == 1 and (axes[0].domain or (kind and self.outline.domain(kind)) or axes[0].length)
        if isinstance(layout, Array):
            yield from self._of(path, layout.item, (*axes, layout))
        elif isinstance(layout, Scalar):
            plain = (
                SEAT
                if layout.holds_seats and not axes and "." not in path
                else up_to(1)
                if layout.kind is k.TRUTH
                else ANY_SIZE
            )
            seer = "owner" if hasattr(layout, "among") else "all"
            yield from [Input(path, self._meaning(layout.domain, plain), over=over, seen_by=seer)] * getattr(
                layout, "owned", True
            )
        elif isinstance(layout, Packed) and layout.thing is Set:
            meaning = self._meaning(layout.domain)
            yield Input(
                path, Bits(meaning if layout.bits == 64 and isinstance(meaning, Sort | Component) else Sort(64))
            )
        elif isinstance(layout, Packed):
            yield Input(path, FEW)
        else:
            yield from self._of_a_piece(path, layout, axes)

    def _of_a_piece(self, path: str, layout: Any, axes: tuple[Any, ...]) -> Iterator[Input]:
        piece = layout.declaration
        parts = {name: each for name, (each, _) in layout.fields.items() if name[0] != "_"}
        for name in ("card",) if isinstance(piece, Slot) else ("filled",) if isinstance(piece, Grid) else ():
            del parts[name]  # noted apart, as not all may see it; and told by the grid's content
        for name, part in parts.items():
            for found in self._of(f"{path}.{name}", part, axes):
                if name == "copies" and isinstance(piece, Zone):
                    yield from self._of_a_zone(path, piece, found._replace(value=FEW))
                elif name == "items" and isinstance(piece, ShortList) and piece.most > IN_ORDER and not axes:
                    yield found._replace(over="any order")
                else:
                    yield found._replace(value=FEW) if name in ("copies", "held") else found

    def _of_a_zone(self, path: str, zone: Any, copies: Input) -> Iterator[Input]:
        """All know what a seat's own deck and hand hold between them, as they saw each card go in."""
        decks = [each.deck for each in self.outline.hidden if each.dotted == path] or [path]
        known = zone._owned and zone._is_logged and (zone.seen_by == "all" or self.outline.is_owned(decks[0]))
        if known or zone.seen_by in ("all", "owner"):
            yield copies._replace(seen_by=zone.seen_by, total=zone.of.kind.table if known else "")

    def _parts(self, place: int, argument: Any, fields: list[Input], by_seat: list[str]) -> Iterator[Argument]:
        """An argument enters as itself, and by what each list or zone that it could index holds there."""
        bits, domain = (argument.shift, argument.mask, argument.bias), argument.domain
        if argument.is_site or argument.is_handful:
            return
        itself = (
            Sort(FEW_VALUES) if argument.is_place else self._meaning(domain, MANY if argument.is_free else ANY_SIZE)
        )
        yield Argument(place, itself, bits=bits)
        for field in fields:
            held: Any = FEW if field.value == ANY_SIZE else field.value
            over, owned = self.over[field.paths], field.paths.partition(".")[0] in by_seat
            if isinstance(held, Bits) or field.seen_by == "nobody" or domain is None:
                continue
            if (domain.is_seats and owned and over is False and field.seen_by == "all" and self._is_single(field)) or (
                over is domain and not domain.is_seats
            ):
                yield Argument(place, held, field.paths, bits=bits)
            elif (
                type(over) is int
                and isinstance(values := domain.values, range)
                and domain.kind is k.NUMBER
                and values.step == 1
            ):
                for first in [each for each in (values.start, 0) if each >= 0 and over == each + len(values)][:1]:
                    yield Argument(place, held, field.paths, slice(first, None), bits)

    def _is_single(self, field: Input) -> bool:
        kind, depth = self.outline.state.dtype, 0
        for name in field.paths.split("."):
            kind = kind.base[name]
            depth += len(kind.shape)
        return depth == 1
