"""The steps of each function that is not lowered from its source: Python's own, and the kit's primitives."""

import builtins
import math
from collections.abc import Callable
from functools import partial
from typing import Any

import numpy as np

from simlab.engine.inputs import MANY
from simlab.engine.records import MAX_CHANCE_SOURCES
from simlab.kit import kinds as k
from simlab.kit import primitives as p
from simlab.kit.kinds import CHANCE, CONFIG, FLOAT, FRACTION, NUMBER, WORD, Bundle, Mask, RowOf
from simlab.kit.lowering import python
from simlab.kit.lowering.calls import LOWERED, Calls
from simlab.kit.lowering.fields import NO_VALUE, static
from simlab.kit.lowering.numbers import number, truth
from simlab.kit.lowering.scopes import Dead
from simlab.kit.lowering.source import tree_of
from simlab.kit.lowering.statements import UNSET
from simlab.kit.lowering.steps import CHANGES, DRAWS, WAITS, Function, Step, Value, bundle
from simlab.kit.memory import List, Scalar
from simlab.kit.offers import first_of
from simlab.kit.pieces.sets import Domain
from simlab.kit.rulebook import Rulebook, domain_of

_STREAM = Scalar(NUMBER, "q")
_LEVELS = tuple(np.searchsorted(MANY.levels, range(MANY.levels[0], MANY.levels[-1] + 1), "right").tolist())


def lowers(function: Any) -> Callable[[Any], Any]:
    return partial(LOWERED.setdefault, function)


def _as_written(function: Any) -> None:
    LOWERED[getattr(builtins, function.__name__)] = lambda lowering, *given, **named: lowering.invoke(
        function, *given, **named
    )


for _each in (python.sum, python.any, python.all, python.next, python.enumerate, python.zip, python.reversed):
    _as_written(_each)
_as_written(python.abs)
_as_written(python.divmod)
LOWERED[python.unset] = lambda lowering: UNSET
LOWERED[p.narrowed] = lambda lowering, mask: number(lowering.as_mask(mask, Mask(64)))
LOWERED[p.as_seat] = lambda lowering, seat: Value(k.SEAT, seat.parts)
LOWERED[p.offset_of] = lambda lowering, piece: number(piece.atom)
LOWERED[p.as_site] = lambda lowering, site: Value(k.SITE, site.parts)
LOWERED[getattr] = lambda lowering, owner, name: lowering.attribute(owner, lowering.known(name))
LOWERED[bool] = lambda lowering, value: truth(lowering.truth(value))
LOWERED[float] = lambda lowering, value: Value(FRACTION, (lowering.fraction(value),))
LOWERED[List.at] = lambda lowering, whole, place: lowering.read(*lowering.item_at(whole, place.atom))
LOWERED[Domain.find] = lambda lowering, domain, thing: number(lowering.find(domain.kind.value, thing))
LOWERED[Domain.thing] = lambda lowering, domain, place: lowering.thing(domain.kind.value, place.atom)


def _checked(sign: str, lowering: Calls, one: Value, other: Value) -> Value:
    """Adding truths cannot overflow, and is quicker without the check."""
    if other.kind is k.TRUTH or not (k.is_whole(one.kind) and k.is_whole(other.kind)):
        return lowering.arithmetic(sign, one, other)
    return number(lowering.checked(sign, lowering.whole(one), lowering.whole(other)))


def _extreme(most: bool, lowering: Calls, *things: Value, key: Value = NO_VALUE, default: Value = NO_VALUE) -> Value:
    if len(things) < 2 or key is not NO_VALUE:
        whole = things[0] if len(things) == 1 else bundle(tuple, things)
        return lowering.invoke(python.extreme, whole, truth(int(most)), key, default)
    best = things[0]
    for thing in things[1:]:
        best = lowering.picked(lowering.ordered("gt" if most else "lt", thing, best), [best, thing])
    return best


def _to_whole(how: str, lowering: Calls, value: Value) -> Value:
    if value.kind is not FRACTION:
        return number(lowering.whole(value))
    rounded = lowering.compute("math", value.atom, part=FLOAT, detail=how)
    size = lowering.compute("math", rounded, part=FLOAT, detail="fabs")
    lowering.require(lowering.compare("olt", size, 2.0**63, FLOAT), OverflowError, "this fraction is too large")
    return number(lowering.cast("fptosi", rounded, FLOAT, WORD))


LOWERED |= {python.added: partial(_checked, "add"), python.multiplied: partial(_checked, "mul")}
LOWERED |= {min: partial(_extreme, False), max: partial(_extreme, True)}
_ROUNDINGS = {int: "trunc", math.trunc: "trunc", round: "roundeven", math.floor: "floor", math.ceil: "ceil"}
LOWERED |= {function: partial(_to_whole, how) for function, how in _ROUNDINGS.items()}


@lowers(math.sqrt)
def _root(lowering: Calls, value: Value) -> Value:
    lowering.require(lowering.compare("oge", lowering.fraction(value), 0, FLOAT), ValueError, "math domain error")
    return Value(FRACTION, (lowering.compute("math", lowering.fraction(value), part=FLOAT, detail="sqrt"),))


@lowers(range)
def _range(lowering: Calls, first: Value, stop: Value | None = None, step: Value | None = None) -> Value:
    atoms = [
        lowering.whole(each) for each in ((first, stop, step or number(1)) if stop else (number(0), first, number(1)))
    ]
    lowering.require(lowering.compare("ne", atoms[2], 0), ValueError, "a range's step must not be zero")
    return bundle(range, list(map(number, atoms)))


@lowers(len)
def _length(lowering: Calls, things: Value) -> Value:
    if isinstance(things.kind, Bundle) and things.kind.of is tuple:
        return number(len(things.members))
    if not lowering.has(things, "__len__"):
        raise lowering.slip(f"This is {things.kind.name}, which has no length. To count, use `sum(1 for ...)`.")
    return lowering.method(things, "__len__")


@lowers(isinstance)
def _is_instance(lowering: Calls, value: Value, of: Value) -> Value:
    kind = value.kind
    home = str if k.words_in(kind) else kind.of if isinstance(kind, Bundle) else lowering.class_of(value)
    home = int if k.is_whole(kind) else float if kind is FRACTION else home or type(None)
    return truth(int(issubclass(home, lowering.known(of))))


@lowers(List.__len__)
def _list_length(lowering: Calls, whole: Value) -> Value:
    layout = whole.kind.layouts[0]
    return number(layout.length) if layout.domain is None else _domain_length(lowering, static(layout.domain))


@lowers(Domain.__len__)
def _domain_length(lowering: Calls, given: Value) -> Value:
    domain, config = given.kind.value, lowering.outline.config
    if isinstance(domain.kind, RowOf):
        layout, at = config.fields[f"_{domain.kind.table}_count"]
        return lowering.read(layout, CONFIG, at)
    return lowering.attribute(lowering.game, "players") if domain.is_seats else number(domain.size)


@lowers(List.set_at)
def _set_at(lowering: Calls, whole: Value, place: Value, value: Value) -> Value:
    lowering.write(*lowering.item_at(whole, place.atom), value)
    return NO_VALUE


def _counted(how: str, lowering: Calls, mask: Value) -> Value:
    found = lowering.compute("math", mask.atom, part=mask.kind.parts[0], detail=how)
    return number(lowering.cast("trunc", found, mask.kind.parts[0], WORD))


LOWERED |= {p.count_bits: partial(_counted, "ctpop"), p.lowest_bit: partial(_counted, "cttz")}


@lowers(p.widened)
def _widened(lowering: Calls, value: Value, bits: Value) -> Value:
    value = value if isinstance(value.kind, Mask) else number(lowering.whole(value))
    return Value(Mask(bits.atom), (lowering.as_mask(value, Mask(bits.atom)),))


@lowers(p.is_below)
def _is_below(lowering: Calls, value: Value, limit: Value) -> Value:
    return truth(lowering.compare("ult", lowering.whole(value), limit.atom))


def _mask_for(bits: int) -> Mask:
    return Mask(-(-bits // 64) * 64)


@lowers(p.lanes)
def _lanes(lowering: Calls, numbers: Value) -> Value:
    layout = numbers.kind.layouts[0]
    mask = _mask_for(8 * layout.dtype.itemsize)
    return Value(mask, (lowering.load(layout, numbers.kind.region, numbers.atom, mask.parts[0]),))


@lowers(p.set_lanes)
def _set_lanes(lowering: Calls, numbers: Value, mask: Value) -> Value:
    lowering.save(numbers.kind.layouts[0], numbers.kind.region, numbers.atom, mask.atom, mask.kind.parts[0])
    return NO_VALUE


@lowers(p.word_of)
def _word_of(lowering: Calls, numbers: Value, place: Value) -> Value:
    region, _, _, tag = lowering.program.access(numbers.kind.layouts[0], numbers.kind.region)
    at = lowering.compute("add", numbers.atom, lowering.compute("mul", place.atom, 8))
    return Value(Mask(64), (lowering.compute("load", at, detail=(region, "u", 8, tag)),))


@lowers(p.copy_bytes)
def _copy(lowering: Calls, game: Value, target: Value, source: Value, size: Value) -> Value:
    (to, at), (of, start) = target.members, source.members
    lowering.does(CHANGES)
    lowering.emit("copy", at.atom, start.atom, size.atom, detail=(to.kind.text, of.kind.text))
    return NO_VALUE


@lowers(p.outcome)
def _outcome(lowering: Calls, game: Value, source: Value, outcomes: Value) -> Value:
    lowering.does(DRAWS)
    for place, step in ((MAX_CHANCE_SOURCES, 1), (source.atom, p.GOLDEN)):
        at = lowering.compute("mul", place, 8)
        lowering.save(_STREAM, CHANCE, at, bits := lowering.compute("add", lowering.load(_STREAM, CHANCE, at), step))
    for shift, factor in (*p.MIXERS, (31, 1)):
        bits = lowering.compute("mul", lowering.compute("xor", bits, lowering.compute("lshr", bits, shift)), factor)
    scaled = lowering.compute("mul", lowering.compute("lshr", bits, 32), lowering.whole(outcomes))
    return number(lowering.compute("lshr", scaled, 32))


@lowers(p.until_it_waits)
def _until_it_waits(lowering: Calls, game: Value, rule: Value, *arguments: Value) -> Value:
    names = [each.arg for each in tree_of(rule.kind.value).args.args]
    lowering.called(rule.kind.value, dict(zip(names, (game, *arguments), strict=True)), catching=True)
    return NO_VALUE


def _step(op: str, lowering: Calls, game: Value, *arguments: Value) -> Value:
    lowering.emit(op, *(each.atom for each in arguments))
    return NO_VALUE


LOWERED |= {p.resume: partial(_step, "resume"), p.list_waiting: partial(_step, "list")}


def _wait(lowering: Calls, listing: Value) -> tuple[Value, Function]:
    """The move, and the steps that list the moves. Those run apart, on the names that the wait has kept."""
    own, env = lowering.function, lowering.env
    lowering.function = listed = Function(-1, own.name, types=own.types, is_open=False)
    with lowering.writing_to(listed.steps):
        lowering.env = dict(env)
        try:
            lowering.apply(listing, [], {})
            lowering.emit("return")
        except Dead:
            pass
    lowering.function, lowering.env = own, env
    lowering.program.listings.append((listed, lowering.place or lowering.program.place))
    lowering.does(WAITS)
    lowering.steps.append(
        Step("wait", (move := lowering.name(),), (), (listed, lowering.program.line_of(lowering.place)))
    )
    return number(move), listed


@lowers(p.decision)
def _decision(lowering: Calls, game: Value, listing: Value) -> Value:
    (move, listed), end = _wait(lowering, listing), lowering.meeting()
    for kind in listed.offers:
        yes, no = lowering.meeting(), lowering.meeting()
        lowering.branch(lowering.method(static(kind), "is_of", move).atom, yes, no)
        lowering.arm(yes, end, partial(lowering.method, static(kind), "make", game, move))
        lowering.land(no)
    lowering.emit("fail", detail=lowering.program.status(ValueError, "this is no legal move", lowering.place))
    lowering.env = None
    return lowering.result_at(end)


@lowers(p.pick)
def _pick(lowering: Calls, game: Value, given: Value, listing: Value, options: Value, optional: Value) -> Value:
    (move, listed), kind = _wait(lowering, listing), given.kind.value
    if kind not in listed.offers:
        return Value(k.NOTHING)
    found = lowering.method(static(kind.arguments[0]), "decoded", game, move)
    is_fixed = isinstance(options.kind, k.Bundle) and options.kind.of in (tuple, range)
    if optional.parts == (0,) and is_fixed and str not in map(type, options.parts) and lowering.known(options):
        return found
    return lowering.picked(lowering.method(given, "is_of", move).atom, [Value(k.NOTHING), found])


@lowers(p.offered)
def _offered(lowering: Calls, given: Value, value: Value = NO_VALUE) -> Value:
    lowering.function.offers[given.kind.value] = True
    if value is not NO_VALUE:
        lowering.program.note_pick(given.kind.value, value.kind)
    return NO_VALUE


@lowers(p.note)
def _note(
    lowering: Calls, game: Value, label: Value, value: Value, way: Value = NO_VALUE, ways: Value = NO_VALUE
) -> Value:
    """A thing is noted by its place in its domain, and a number by its level."""
    domain, kind = lowering.program.domain_of(value.kind), value.kind
    if domain:
        level = number(lowering.compute("add", lowering.method(static(domain), "number_or_none", value).atom, 1))
    else:
        value = lowering.invoke(round, value) if kind is FRACTION else value
        above = lowering.invoke(max, lowering.invoke(min, value, number(MANY.levels[-1])), number(MANY.levels[0]))
        level = number(
            lowering.compute("table", lowering.compute("sub", lowering.whole(above), MANY.levels[0]), detail=_LEVELS)
        )
        level = number(lowering.compute("sub", level.atom, 1))
    count, place, among = 1, number(0), None
    if way is not NO_VALUE:
        among = lowering.program.domain_of(way.kind) if ways is NO_VALUE else None
        count = among.size if among else lowering.program.MOST_WAYS if ways is NO_VALUE else ways.atom
        place = number(lowering.find(among, way)) if among else way
        place = lowering.invoke(max, lowering.invoke(min, place, number(count - 1)), number(0))
    aspect = lowering.program.aspect(label.kind.text, domain, count, among)
    return lowering.method(lowering.attribute(game, "_notes"), "add", number(aspect), level, place)


@lowers(domain_of)
def _domain_of(lowering: Calls, game: Value, card: Value) -> Value:
    return static(lowering.outline.more_cards if k.words_in(card.kind) else lowering.outline.domain(card.kind))


LOWERED[first_of] = lambda lowering, values, count: bundle(tuple, values.members[: count.atom])
LOWERED[Rulebook._bound] = LOWERED[Rulebook._once] = lambda lowering, game, given: given
LOWERED[setattr] = lambda lowering, owner, name, value: lowering.set_attribute(owner, lowering.known(name), value)
