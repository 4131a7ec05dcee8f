"""What bots are told of a declared game. All of it follows from the declarations."""

from collections.abc import Iterator, Mapping, Sequence
from typing import Any

from simlab.engine.inputs import ANY_SIZE, FEW, MANY, SEAT, Amount, Argument, Component, Input, Inputs, Sort, up_to
from simlab.kit.declared import numbering, rulebook
from simlab.kit.declared.meanings import TRUTH, Array, RowOf, Word, item_of, of_field
from simlab.kit.declared.outline import CARDS, FACES, Outline, part_of
from simlab.kit.declared.rulebook import Pool, Secret, ShortList, Zone
from simlab.kit.declared.wording import PASS

FEW_VALUES = 64
"""An argument with more has a size, and is not learnt value by value."""


def inputs_of(outline: Outline, arguments: Mapping[str, Sequence[numbering.Argument]]) -> Inputs:
    by_seat = [
        name for name in outline.fields if outline.is_owned(name) or outline.indexed_by.get((name, 0)) == rulebook.SEAT
    ]
    fields = [each for name in outline.fields for each in _field(outline, name, name in by_seat)]
    asked = [Input("asked.kind", Sort(len(outline.kinds)), slice(1)), Input("asked.times", FEW, slice(1))]
    about = Input("about", Component(CARDS) if outline.fields_of(Zone) else MANY)
    secrets = any(outline.is_owned(name) for name in outline.fields_of(Secret))
    hands = [name for name, zone in outline.fields_of(Zone).items() if zone.seen_by == "owner"]
    return Inputs(
        [*fields, Input("turn", SEAT), *[*asked, about] * bool(outline.with_role(rulebook.CHOICE))],
        by_seat,
        {
            kind: [
                part
                for place, argument in enumerate(each)
                for part in _parts(outline, place, argument, fields, by_seat)
            ]
            for kind, each in enumerate(arguments.values())
        },
        {name: kind for kind, name in enumerate([*outline.kinds, PASS])},
        paired=any(sum(bool(argument.values) for argument in each) > 1 for each in arguments.values()),
        needs_guess=any(each.total and each.seen_by != "all" for each in fields),
        mixed=secrets or bool(outline.at_once) or any(not outline.is_owned(outline.mixes[name]) for name in hands),
        sealed="_before" * bool(outline.at_once),
    )


def _meaning(outline: Outline, meaning: Any) -> Any:
    if isinstance(meaning, RowOf):
        return Component(meaning.table)
    if isinstance(meaning, Word):
        return Sort(len(outline.words))
    return SEAT if meaning == rulebook.SEAT else up_to(1) if meaning == TRUTH else ANY_SIZE


def _field(outline: Outline, name: str, owned: bool) -> Iterator[Input]:
    field, meaning, depth = part_of(outline.fields[name]), of_field(outline.fields[name], outline), -1
    while isinstance(meaning, Array):
        meaning, depth = meaning.item, depth + 1
    if isinstance(field, Zone):
        yield Input(f"{name}.total")
        # All know what a seat's own deck and hand hold between them, as they saw each card go in.
        known = owned and (field.seen_by == "all" or outline.is_owned(outline.mixes[name]))
        if known or field.seen_by != "nobody":
            yield Input(f"{name}.copies", FEW, over=Component(CARDS), seen_by=field.seen_by, total=CARDS * known)
    elif isinstance(field, Pool):
        yield Input(f"{name}.copies", FEW, over=Component(FACES))
    elif isinstance(field, ShortList):
        yield from (Input(f"{name}.total"), Input(f"{name}.items", _meaning(outline, item_of(meaning))))
    elif isinstance(field, Secret):
        yield from [Input(name, ANY_SIZE, seen_by="owner")] * owned
    else:
        rows = outline.indexed_by.get((name, depth))
        value = SEAT if name in outline.seat_fields and type(field) is int else _meaning(outline, meaning)
        yield Input(name, value, over=Component(rows.table) if isinstance(rows, RowOf) else "place")


def _parts(
    outline: Outline, place: int, argument: numbering.Argument, fields: Sequence[Input], by_seat: Sequence[str]
) -> Iterator[Argument]:
    """An argument enters as itself, and by what each list or zone that it could index holds there."""
    values = argument.values
    itself = Sort(len(values)) if 0 < len(values) <= FEW_VALUES else ANY_SIZE if values else None
    yield Argument(place, itself or _meaning(outline, argument.meaning))
    for field in fields:
        name, _, part = field.paths.partition(".")
        kind, owned = outline.state[name], name in by_seat
        shape = (*kind.shape, *(kind.base[part].shape if part else ()))[owned:]
        held: Any = FEW if field.value == ANY_SIZE else field.value
        if argument.meaning == rulebook.SEAT and owned and not shape and field.seen_by == "all":
            yield Argument(place, held, field.paths)
        elif len(shape) != 1 or field.seen_by == "nobody":
            continue
        elif isinstance(argument.meaning, RowOf) and field.over == Component(argument.meaning.table):
            yield Argument(place, held, field.paths)
        elif (
            isinstance(values, range)
            and values.step == 1
            and field.over == "place"
            and isinstance(held, Amount | Component)
        ):
            for first in [each for each in (values.start, 0) if each >= 0 and shape[0] == each + len(values)][:1]:
                yield Argument(place, held, field.paths, slice(first, None))
