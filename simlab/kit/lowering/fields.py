"""Reading and writing what lies in memory: fields, the items of lists, and the columns of rows."""

import dataclasses
import inspect
from collections.abc import Callable
from functools import cache, cached_property
from types import FunctionType, MethodType, ModuleType
from typing import Any

import numpy as np

from simlab.config.schema import Model
from simlab.errors import suggest
from simlab.kit import kinds as k
from simlab.kit.kinds import CONFIG, FRACTION, NUMBER, STATE, TRUTH, Bundle, Mask, Ref, RowOf, Static, Text, Thing, Word
from simlab.kit.lowering import advice, python
from simlab.kit.lowering.numbers import LEAST, MOST, Numbers, number
from simlab.kit.lowering.steps import CHANGES, PEEKS, SEATED, Atom, Value, bundle
from simlab.kit.memory import NO_ITEM, Array, List, Packed, Scalar, Struct, place_in
from simlab.kit.pieces.sets import Domain
from simlab.kit.primitives import NO_ROW, NONE

NO_VALUE = Value(k.VOID)
_RANGE = ("start", "stop", "step")


def static(value: Any) -> Value:
    return Value(Static(value))


class Fields(Numbers):
    def constant(self, value: Any) -> Value:
        if value is NONE or value is None:
            return Value(k.NOTHING if value is NONE else k.VOID)
        if isinstance(value, bool | np.bool_):
            return Value(TRUTH, (int(value),))
        if isinstance(value, int | np.integer):
            if not self.scope.is_kits and not LEAST <= value <= MOST:
                raise self.slip(f"{advice.TOO_LARGE.replace('the result', 'This')}.")
            return number(int(value))
        if isinstance(value, float | str):
            return Value(Text(value)) if isinstance(value, str) else Value(FRACTION, (value,))
        if type(value) in (tuple, list):
            return bundle(tuple, list(map(self.constant, value)))
        if isinstance(value, range):
            return bundle(range, [number(getattr(value, name)) for name in _RANGE])
        return static(value)

    def known(self, value: Value) -> Any:
        """The Python value of what is known before play."""
        kind = value.kind
        if isinstance(kind, Bundle) and kind.of is tuple:
            return tuple(map(self.known, value.members))
        if isinstance(kind, Bundle) and kind.of is range and all(type(each) is int for each in value.parts):
            return range(*value.parts)
        if isinstance(kind, Ref):
            return kind.layouts[0].declaration
        if isinstance(kind, Static | Text):
            return kind.value if isinstance(kind, Static) else kind.text
        if any(isinstance(each, str) for each in value.parts):
            raise self.slip("This must be written out, so that it is known before the game is played.")
        return {k.VOID: None, k.NOTHING: NONE}[kind] if not value.parts else value.atom

    @cached_property
    def game(self) -> Value:
        return Value(Ref((self.outline.state,), STATE), (0,))

    def offset(self, place: Value) -> Atom:
        """The rulebook itself, and the config, are always at the start."""
        return 0 if place.kind.layouts[0] in (self.outline.state, self.outline.config) else place.atom

    def split(self, value: Value, write: Callable[[Value], Value]) -> Value:
        """Write once for each of the fields that `value` may be. Where it lies tells them apart."""
        end = self.meeting()
        for layout in value.kind.layouts:
            yes, no, (first, stop) = self.meeting(), self.meeting(), layout.home
            is_last = layout is value.kind.layouts[-1]
            self.branch(is_last or self.compare("ult", self.compute("sub", value.atom, first), stop - first), yes, no)
            self.arm(yes, end, lambda each=layout: write(Value(Ref((each,), value.kind.region), value.parts)))  # type: ignore[misc]
            self.land(no)
        return self.result_at(end)

    def load(self, layout: Any, region: str, at: Atom, part: str = k.WORD) -> Atom:
        return self.compute("load", at, part=part, detail=self.program.access(layout, region))

    def save(self, layout: Any, region: str, at: Atom, atom: Atom, part: str = k.WORD) -> None:
        if region == CONFIG:
            raise self.slip(advice.READ_ONLY)
        if region == STATE:
            self.does(CHANGES)
        self.emit("store", at, atom, detail=(*self.program.access(layout, region), part))

    def read(self, layout: Any, region: str, at: Atom) -> Value:
        if getattr(layout, "hides", False):
            self.does(PEEKS)
        if isinstance(layout, Packed):
            mask = Mask(layout.bits)
            bits = Value(mask, (self.load(layout, region, at, mask.parts[0]),))
            return bundle(layout.thing, [bits, static(layout.domain)])
        if not isinstance(layout, Scalar):
            return Value(Ref((layout,), region), (at,))
        if layout is self.outline.state.fields["to_move"][0]:
            self.does(SEATED)
        atom = self.load(layout, region, at, layout.kind.parts[0])
        return self.thing(layout.domain, atom) if layout.domain else Value(layout.kind, (atom,))

    def write(self, layout: Any, region: str, at: Atom, value: Value) -> None:
        if isinstance(layout, Packed):
            if not (isinstance(value.kind, Bundle) and value.members[-1].kind == Static(layout.domain)):
                raise self.slip(f"`{layout.name}` holds a {layout.thing.__name__} of other things than this.")
            return self.save(layout, region, at, value.atom, value.kind.parts[0])
        if not isinstance(layout, Scalar):
            ways = "Set its parts one by one. A Zone has give, pour and swap, and a list has fill."
            raise self.slip(advice.READ_ONLY if region == CONFIG else f"`{layout.name}` cannot be replaced. {ways}")
        if layout.fixed and not self.scope.is_kits:
            raise self.slip(layout.fixed)
        if layout.kind is FRACTION:
            return self.save(layout, region, at, self.fraction(value), k.FLOAT)
        if layout.domain and value.kind == layout.kind and not layout.strict and not isinstance(layout.kind, Word):
            atom = value.atom
        elif layout.domain:
            atom = self.method(static(layout.domain), "number" if layout.strict else "number_or_none", value).atom
        elif layout.kind is TRUTH:
            atom = self._flag(layout, value)
        else:
            atom, limits = self.whole(value), np.iinfo(layout.dtype)
            layout.holds_seats |= value.kind is k.SEAT
            if not layout.wraps and limits.bits < 64:
                fits = self.compare("ule", self.compute("sub", atom, limits.min), limits.max - limits.min)
                self.require(fits, OverflowError, layout.misfit)
        return self.save(layout, region, at, atom)

    def _flag(self, layout: Scalar, value: Value) -> Atom:
        atom, message = self.whole(value), f"`{layout.name}` holds only True or False. Start it at 0 to count with it"
        self.require(value.kind is TRUTH or self.compare("ule", atom, 1), OverflowError, message)
        return atom

    def find(self, domain: Domain, value: Value) -> Atom:
        values = domain.values
        if isinstance(domain.kind, Word):
            word = self.fitted(value, domain.kind).atom
            return self._looked_up(word, {self.outline.word_number(each): at for at, each in enumerate(values)})
        atom = self.fitted(value, domain.kind).atom
        if isinstance(values, range) and values.step == 1:
            return self.compute("sub", atom, values.start) if values.start else atom
        return self._looked_up(atom, {each: at for at, each in enumerate(values)})

    def thing(self, domain: Domain, place: Atom) -> Value:
        values = domain.values
        numbers = list(map(self.outline.word_number, values) if isinstance(domain.kind, Word) else values)
        if numbers == list(range(first := numbers[0], first + len(numbers))):
            found = (
                self.select(self.compare("slt", place, 0), -1, self.compute("add", place, first)) if first else place
            )
            return Value(domain.kind, (found,))
        table = [number(each) for each in (-1, *numbers)]
        return Value(domain.kind, self.picked(self.compute("add", place, 1), table).parts)

    def _looked_up(self, key: Atom, places: dict[int, int]) -> Atom:
        """-1 for a key that is not there."""
        if not isinstance(key, str):
            return places.get(key, -1)
        least, span = min(places), max(places) - min(places) + 1
        step = self.compute("sub", key, least) if least else key
        if all(at == each - least for each, at in places.items()):
            return step
        table = [number(places.get(least + each, -1)) for each in range(span + 1)]
        return self.picked(self.select(self.compare("ult", step, span), step, span), table).atom

    def row_named(self, table: str, name: str) -> Value:
        layout, at = self.outline.config.fields["_named"]
        place = self.program.place_of_name(table, name, self.place or self.program.place)
        return Value(RowOf(table), (self.load(layout.item, CONFIG, at + place * layout.item.dtype.itemsize),))

    def item_at(self, whole: Value, place: Atom) -> tuple[Any, str, Atom]:
        item = whole.kind.layouts[0].item
        return item, whole.kind.region, self.compute("add", whole.atom, self.compute("mul", place, item.dtype.itemsize))

    def item_of(self, whole: Value, index: Value) -> tuple[Any, str, Atom]:
        layout = whole.kind.layouts[0]
        if layout.domain is not None and not layout.spare:
            return self.item_at(whole, self.method(static(layout.domain), "number", index).atom)
        if layout.domain is None and (index.kind is k.SEAT or isinstance(index.kind, RowOf)):
            layout.indexed_by = index.kind
        if index.kind in (NUMBER, k.SEAT) and layout.domain is None:
            return self.item_at(whole, self.invoke(place_in, number(layout.length), index).atom)
        self.require(self.compare("ult", self.whole(index), layout.length), IndexError, NO_ITEM)
        return self.item_at(whole, self.whole(index))

    def field_of(self, owner: Value, name: str) -> tuple[Any, str, Atom] | None:
        layout = owner.kind.layouts[0]
        if name in getattr(layout, "links", ()):
            return layout.links[name].layout, layout.links[name].region, layout.links[name].offset
        if name in getattr(layout, "fields", ()):
            field, offset = layout.fields[name]
            return field, owner.kind.region, self.compute("add", self.offset(owner), offset)
        return None

    def class_of(self, value: Value) -> Any:
        kind = value.kind
        if isinstance(kind, Ref):
            return List if isinstance(kind.layouts[0], Array) else type(kind.layouts[0].declaration)
        if isinstance(kind, Bundle):
            return python.Range if kind.of is range else python.Tuple if kind.of is tuple else kind.of
        if isinstance(kind, RowOf):
            return self.outline.tables[kind.table].row
        return type(kind.value) if isinstance(kind, Static) else None

    def advice_on(self, value: Value, use: str) -> str:
        """What a piece says to write, in place of a use that it does not have."""
        return "" if isinstance(value.kind, RowOf) else getattr(self.class_of(value), "_advice", {}).get(use, "")

    def has(self, owner: Value, name: str) -> bool:
        if name == "__func__":
            return self.class_of(owner) is MethodType
        return not isinstance(owner.kind, RowOf) and isinstance(getattr(self.class_of(owner), name, None), FunctionType)

    def attribute(self, owner: Value, name: str, said: str = "this") -> Value:
        kind, home = owner.kind, self.class_of(owner)
        if isinstance(kind, Static) and isinstance(kind.value, ModuleType | type | FunctionType):
            return self._of_python(kind.value, name)
        if isinstance(kind, Ref) and len(kind.layouts) > 1 and not self.has(owner, name):
            return self.split(owner, lambda each: self.attribute(each, name, said))
        if isinstance(kind, Ref) and (field := self.field_of(owner, name)):
            return self.read(*field)
        if isinstance(kind, RowOf) and (column := self._column(owner, name, said)):
            return column
        if kind is k.CELL and name in ("row", "column"):
            return self.arithmetic("floordiv" if name == "row" else "mod", owner, number(self.outline.row_length))
        if home is MethodType:
            return self._of_python(owner.members[1].kind.value, name)
        if isinstance(kind, Bundle) and name in (names := _members_of(kind.of)):
            return owner.members[names.index(name)]
        return self._of_its_class(owner, home, name, said)

    def _of_its_class(self, owner: Value, home: Any, name: str, said: str) -> Value:
        kind, found = owner.kind, _member(home, name) if home else None
        if name == "_game" or (name == "layout" and home is List):
            return self.game if name == "_game" else static(kind.layouts[0])
        if isinstance(found, FunctionType):
            return bundle(MethodType, [owner, static(found)])
        if isinstance(found, staticmethod):
            return static(found.__func__)
        if isinstance(found, property) and not isinstance(kind, RowOf):
            return self.invoke(found.fget, owner)
        is_known = isinstance(kind, Static) or (isinstance(kind, Ref) and isinstance(kind.layouts[0], Struct))
        is_known = is_known and (self.scope.is_kits or home is not dict)
        if is_known and hasattr(self.known(owner), name) and not isinstance(self.known(owner), Model):
            return self.constant(getattr(self.known(owner), name))
        raise self.slip(self._lacks(owner, home, name, said))

    def _lacks(self, owner: Value, home: Any, name: str, said: str) -> str:
        if name in getattr(home, "model_fields", ()):
            return f'Rules cannot read free text. Declare `{name}: Literal["one", "another"]`.'
        if isinstance(inspect.getattr_static(home, name, None), property):
            return f"Say what `{name}` gives, as in `def {name}(self) -> int:`."
        whose = "Say whose it is, as with [self.seat]." * (home is List and owner.kind.layouts[0].is_by_seat)
        if self.scope.is_kits and name[0] == "_" and owner != self.game:
            return f"This is given {owner.kind.name}, where a piece such as a Zone is wanted. {whose}".strip()
        if home is List:
            return f"`{said}` has no `{name}`. {whose or advice.A_LIST}"
        if not home:
            remedy = " Keep a row in a `kit.one_of(...)` field, or in a name that starts as kit.NONE."
            return f"`{said}` is {owner.kind.name}, which has no `{name}`.{remedy * k.is_whole(owner.kind)}"
        layout = getattr(owner.kind, "layouts", [None])[0]
        known = [*getattr(layout, "fields", ()), *getattr(home, "model_fields", dir(home))]
        remedy = "" if hasattr(home, "model_fields") else self.advice_on(owner, name) or self.advice_on(owner, ".")
        if layout is self.outline.state:
            if name in self.outline.settings.model_fields:
                return f"`{name}` is a setting. Write `self.settings.{name}`."
            known = self.outline.names
            remedy = self.outline.needs.get(name, f"To add a field, put `{name} = 0` in the class.")
        return f"`{said}` has no `{name}`. {suggest(name, [each for each in known if each[0] != '_'])} {remedy}".strip()

    def _of_python(self, owner: Any, name: str) -> Value:
        if not hasattr(owner, name):
            raise self.slip(f"`{owner.__name__}` has no `{name}`. {suggest(name, dir(owner))}")
        return self.constant(getattr(owner, name))

    def _column(self, row: Value, name: str, said: str) -> Value | None:
        columns, at = self.outline.config.fields[f"_{row.kind.table}"]
        if name == "name":
            return row
        if name not in columns.fields:
            return None
        column, offset = columns.fields[name]
        message = NO_ROW.format(name).replace("this", f"`{said}`", 1)
        self.require(self.compare("ult", row.atom, column.length), AttributeError, message)
        return self.read(*self.item_at(Value(Ref((column,), CONFIG), (at + offset,)), row.atom))


@cache
def _member(home: type, name: str) -> Any:
    return inspect.getattr_static(home, name, None)


@cache
def _members_of(thing: type) -> tuple[str, ...]:
    if issubclass(thing, Thing):
        return tuple(each.name for each in dataclasses.fields(thing))  # type: ignore[arg-type]
    return _RANGE if thing is range else ()
