"""Arithmetic, comparison and truth, with Python's meaning. Where a machine's would differ, the rule stops."""

import ast
import operator
from types import UnionType
from typing import Any

from simlab.errors import suggest
from simlab.kit import kinds as k
from simlab.kit.kinds import FLOAT, FRACTION, NOTHING, NUMBER, TRUTH, WORD, Bundle, Mask, Ref, RowOf, Text, Word
from simlab.kit.lowering import advice, python
from simlab.kit.lowering.scopes import Scopes
from simlab.kit.lowering.steps import Atom, Value

LEAST, MOST = -(2**63), 2**63 - 1
SIGNS = {
    **{ast.Add: "add", ast.Sub: "sub", ast.Mult: "mul", ast.Div: "truediv", ast.FloorDiv: "floordiv", ast.Mod: "mod"},
    **{ast.Pow: "pow", ast.LShift: "lshift", ast.RShift: "rshift", ast.BitAnd: "and", ast.BitOr: "or"},
    ast.BitXor: "xor",
}
ORDERS = {ast.Lt: "lt", ast.LtE: "le", ast.Gt: "gt", ast.GtE: "ge"}
BY_ZERO = "this divides by zero"


class Numbers(Scopes):
    def method(self, owner: Value, name: str, *arguments: Value) -> Value:
        raise NotImplementedError

    def has(self, owner: Value, name: str) -> bool:
        raise NotImplementedError

    def invoke(self, function: Any, /, *arguments: Value, **named: Value) -> Value:
        raise NotImplementedError

    def row_named(self, table: str, name: str) -> Value:
        raise NotImplementedError

    def advice_on(self, value: Value, use: str) -> str:
        raise NotImplementedError

    def whole(self, value: Value) -> Atom:
        if not k.is_whole(value.kind):
            raise self.slip(self._not_a_number(value))
        return self.converted(value, NUMBER).atom

    def fraction(self, value: Value) -> Atom:
        return value.atom if value.kind is FRACTION else self.converted(number(self.whole(value)), FRACTION).atom

    def _not_a_number(self, value: Value) -> str:
        if (kind := value.kind) is FRACTION or k.words_in(kind) or kind is k.VOID:
            return {FRACTION: advice.FRACTION, k.VOID: advice.NO_VALUE}.get(kind, advice.WORD_AS_NUMBER)
        remedy = "Add [self.seat], or another index." if kind.name == "a list" else "Did you mean len()?"
        return f"This is {kind.name}, and not one number. {self.advice_on(value, 'number') or remedy}"

    def fitted(self, value: Value, kind: Any) -> Value:
        """As the row or the word that is wanted."""
        if isinstance(kind, RowOf) and isinstance(value.kind, Text):
            return self.row_named(kind.table, value.kind.text)
        if isinstance(kind, RowOf) and isinstance(words := value.kind, Word):
            numbers = (self.outline.word_number(each) for each in words.among)
            found: Atom = -1
            for word, name in zip(numbers, words.among, strict=True):
                found = self.select(self.compare("eq", value.atom, word), self.row_named(kind.table, name).atom, found)
            return Value(kind, (found,))
        if isinstance(kind, RowOf) and isinstance(value.kind, RowOf | Ref | Bundle) and value.kind != kind:
            raise self.slip(f"This is {value.kind.name}, where {kind.name} is wanted.")
        if not isinstance(kind, Word):
            return Value(kind, (self.whole(value),))
        given = k.words_in(value.kind)
        if value.kind is not NOTHING and not set(given) & set(kind.among):
            said = f"{given[0]!r} is" if given else f"This is {value.kind.name}, and"
            raise self.slip(f"{said} not one of the words here. {suggest(given[0] if given else '', kind.among)}")
        return self.converted(value, k.joined(kind, value.kind))

    def truth(self, value: Value) -> Atom:
        """0 or 1."""
        kind = value.kind
        if kind is TRUTH:
            return value.atom
        if kind is k.MAYBE:
            raise self.slip("This may be kit.NONE or a number, even 0. Compare it, as with `!= kit.NONE`.")
        if k.is_label(kind) or kind is k.ANSWER:
            there = self.compare("sge", value.atom, (kind is k.ANSWER and 1) or 0)
            if "" in k.words_in(kind):
                return self.compute("and", there, self.compare("ne", value.atom, self.outline.word_number("")))
            return there
        if kind is k.SEAT and self.outline.may_lack_a_seat and not self.scope.is_kits:
            raise self.slip(advice.SEAT_AS_TRUTH)
        if kind in (NUMBER, k.SEAT, FRACTION) or isinstance(kind, Mask):
            return self.compare("une" if kind is FRACTION else "ne", value.atom, 0, kind.parts[0])
        for name in ("__bool__", "__len__"):
            if self.has(value, name):
                return self.truth(self.method(value, name))
        if (isinstance(kind, k.Static) and callable(kind.value) and not self.scope.is_kits) or self.has(
            value, "__func__"
        ):
            raise self.slip("This is a method. Call it, with ().")
        return int(bool(getattr(kind, "text", getattr(kind, "members", kind not in (NOTHING, k.VOID)))))

    def arithmetic(self, sign: str, one: Value, other: Value) -> Value:
        if self.has(one, f"__{sign}__"):
            return self.method(one, f"__{sign}__", other)
        if isinstance(getattr(one.kind, "value", None), type | UnionType):
            return Value(k.Static(one.kind.value | other.kind.value))
        if masks := [each.kind for each in (one, other) if isinstance(each.kind, Mask)]:
            step = {"lshift": "shl", "rshift": "lshr"}.get(sign, sign)
            atoms = (self.as_mask(each, masks[0]) for each in (one, other))
            return Value(masks[0], (self.compute(step, *atoms, part=masks[0].parts[0], detail="mask"),))
        if FRACTION in (one.kind, other.kind) or sign == "truediv":
            return self._of_fractions(sign, self.fraction(one), self.fraction(other))
        a, b = self.whole(one), self.whole(other)
        kind = TRUTH if one.kind is other.kind is TRUTH and sign in ("and", "or", "xor") else NUMBER
        if type(a) is int and type(b) is int and (b > 0 or sign in ("add", "sub", "mul")):  # noqa: SIM102
            if self.scope.is_kits or (sign not in ("pow", "lshift") or b < 64):
                found = getattr(operator, f"__{sign}__")(a, b)
                self.require(self.scope.is_kits or LEAST <= found <= MOST, OverflowError, advice.TOO_LARGE)
                return Value(kind, (found,))
        if sign == "pow":
            return self.invoke(python.power, number(a), number(b))
        return Value(kind, (self._of_wholes(sign, a, b),))

    def as_mask(self, value: Value, mask: Mask) -> Atom:
        if value.kind == mask or not isinstance(value.atom, str):
            return value.atom
        narrows = getattr(value.kind, "bits", 0) > mask.bits
        return self.cast("trunc" if narrows else "zext", value.atom, value.kind.parts[0], mask.parts[0])

    def checked(self, sign: str, a: Atom, b: Atom) -> Atom:
        status = self.program.status(OverflowError, advice.TOO_LARGE, self.place)
        return self.compute("checked", a, b, detail=(sign, status))

    def _of_wholes(self, sign: str, a: Atom, b: Atom) -> Atom:
        trusted = self.scope.is_kits
        if sign in ("floordiv", "mod"):
            return self._divided(sign == "mod", a, b)
        if sign in ("lshift", "rshift"):
            self.require(trusted or self.compare("sge", b, 0), ValueError, "negative shift count")
            places = b if trusted else self.select(self.compare("slt", b, 63), b, 63)
            shifted = self.compute("shl" if sign == "lshift" else "ashr", a, places)
            if sign == "lshift" and not trusted:
                kept = self.compare("eq", self.compute("ashr", shifted, places), a)
                small = self.compute("or", self.compare("slt", b, 64), self.compare("eq", a, 0))
                self.require(self.compute("and", kept, small), OverflowError, advice.TOO_LARGE)
            return shifted
        return self.compute(sign, a, b) if trusted or sign in ("and", "or", "xor") else self.checked(sign, a, b)

    def _divided(self, remainder: bool, a: Atom, b: Atom) -> Atom:
        """Python rounds down, where a machine rounds toward zero."""
        if type(b) is int and b > 0 and b & b - 1 == 0:
            return self.compute("and", a, b - 1) if remainder else self.compute("ashr", a, b.bit_length() - 1)
        self.require(self.compare("ne", b, 0), ZeroDivisionError, BY_ZERO)
        sound = self.compute("or", self.compare("ne", a, LEAST), self.compare("ne", b, -1))
        self.require(sound, OverflowError, advice.TOO_LARGE)
        left = self.compute("srem", a, b)
        past = self.compute("and", self.compare("ne", left, 0), self.compare("slt", self.compute("xor", left, b), 0))
        if remainder:
            return self.compute("add", left, self.select(past, b, 0))
        return self.compute("sub", self.compute("sdiv", a, b), past)

    def _of_fractions(self, sign: str, a: Atom, b: Atom) -> Value:
        both = Value(FRACTION, (a,)), Value(FRACTION, (b,))
        if sign in ("truediv", "floordiv", "mod"):
            self.require(self.compare("une", b, 0, FLOAT), ZeroDivisionError, BY_ZERO)
        if sign in ("floordiv", "mod"):
            left = Value(FRACTION, (self.compute("frem", a, b, part=FLOAT),))
            return self.invoke(python.divided, *both, left).members[sign == "mod"]
        if sign == "pow":
            return self.invoke(python.finite, Value(FRACTION, (self.compute("math", a, b, part=FLOAT, detail="pow"),)))
        if sign not in ("add", "sub", "mul", "truediv"):
            raise self.slip(advice.FRACTION)
        return Value(FRACTION, (self.compute(f"f{sign[-3:]}", a, b, part=FLOAT),))

    def ordered(self, order: str, one: Value, other: Value) -> Atom:
        if isinstance(one.kind, Bundle) and isinstance(other.kind, Bundle) and one.kind.of is other.kind.of is tuple:
            found = self.compare(f"s{order}", len(one.members), len(other.members))
            for a, b in reversed(list(zip(one.members, other.members, strict=False))):
                found = self.select(self.equal(a, b), found, self.ordered(order, a, b))
            return found
        if FRACTION in (one.kind, other.kind):
            return self.compare(f"o{order}", self.fraction(one), self.fraction(other), FLOAT)
        return self.compare(f"s{order}", self.whole(one), self.whole(other))

    def equal(self, one: Value, other: Value) -> Atom:
        if isinstance(one.kind, Text) or isinstance(other.kind, Mask) or one.kind is NOTHING:
            one, other = other, one
        kind = one.kind
        if not kind.parts and not other.kind.parts and not isinstance(kind, Bundle):
            return int(kind == other.kind)
        if isinstance(kind, Mask):
            return self.compare("eq", one.atom, self.as_mask(other, kind), kind.parts[0])
        if isinstance(kind, Bundle) and isinstance(other.kind, Bundle) and kind.of is other.kind.of is not range:
            found = int(len(one.members) == len(other.members))
            for a, b in zip(one.members, other.members, strict=False):
                found = self.compute("and", found, self.equal(a, b))
            return found
        if isinstance(kind, Ref) or isinstance(other.kind, Ref):
            raise self.slip(f"Rules cannot compare {kind.name} with {other.kind.name}. Add an index, or use len().")
        if FRACTION in (kind, other.kind):
            return self.compare("oeq", self.fraction(one), self.fraction(other), FLOAT)
        if isinstance(kind, Word) and k.words_in(other.kind) and not isinstance(other.kind, Text):
            return self.compare("eq", one.atom, other.atom)
        if isinstance(kind, Word) and self.scope.is_kits and isinstance(other.kind, Text):
            return self.compare("eq", one.atom, self.outline.word_number(other.kind.text))
        if isinstance(other.kind, Text) and kind in k.WHOLE:
            raise self.slip(advice.TEXT)
        if isinstance(kind, RowOf) and isinstance(other.kind, Word):
            raise self.slip("A row cannot be compared with a word that varies. Give its table a column of such words.")
        return self.compare("eq", self.fitted(one, kind).atom, self.fitted(other, kind).atom)

    def picked(self, place: Atom, values: list[Value]) -> Value:
        """One of `values`, by a place that is sound."""
        if not isinstance(place, str):
            return values[place]
        if isinstance(kind := self._common((0, "this"), [each.kind for each in values]), str):
            raise self.slip(kind)
        parts = []
        for part, atoms in zip(
            kind.parts, zip(*(self.converted(v, kind).parts for v in values), strict=True), strict=True
        ):
            if part == WORD and len(atoms) > 2 and all(type(each) is int for each in atoms):
                parts.append(self.compute("table", place, detail=atoms))
                continue
            found = atoms[0]
            for at, atom in enumerate(atoms[1:], 1):
                found = self.select(self.compare("eq", place, at), atom, found, part)
            parts.append(found)
        return Value(kind, tuple(parts))


def number(atom: Atom) -> Value:
    return Value(NUMBER, (atom,))


def truth(atom: Atom) -> Value:
    return Value(TRUTH, (atom,))
