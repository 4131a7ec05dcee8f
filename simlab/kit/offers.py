"""Kinds of move: what their arguments can be, how a move is numbered, and how the legal ones are listed."""

import ast
import copy
import inspect
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import cached_property
from types import CodeType, FunctionType
from typing import Any, get_type_hints

from simlab.engine.records import FIELD, FIELD_BITS, TAKEN, USED
from simlab.kit import kinds as k
from simlab.kit.declarations import PLACE
from simlab.kit.lowering.source import tree_of
from simlab.kit.memory import List
from simlab.kit.pieces.dice import FACE_BITS, Handful, Pool
from simlab.kit.pieces.sets import Domain, Set
from simlab.kit.pieces.shapes import MOST_OUTLINES, SITE_SHIFT
from simlab.kit.pieces.slots import Slots
from simlab.kit.primitives import NONE, Refusal, as_site, inlined, is_below, narrowed, offered, refuse, widened

ARGUMENT_BITS, NUMBER_BITS = 63 - FIELD_BITS, 10
"""What all of a move's arguments may take, and the least that a plain number is given."""


def only_if(*conditions: object) -> None:
    """At the top of a move or a choice: it is legal when all of these hold, each looked at in turn."""


vars(only_if)["unlowered"] = True


@dataclass(eq=False)
class Among:
    source: Any


def among(source: Any) -> Any:
    """As an argument's default: it is one of what a field holds, or of what a method or a lambda gives."""
    return Among(source)


class Argument:
    """One with a domain is kept as its place there. NONE is kept as all ones."""

    def __init__(self, name: str, kind: Any, domain: Domain | None, notes: tuple[Any, ...] = ()) -> None:
        self.name, self.kind, self.domain, self.is_place = name, kind, domain, PLACE in notes
        self.events = tuple(each for each in (TAKEN, USED) if each in notes and isinstance(kind, k.RowOf))
        self.is_handful, self.is_site, self.is_truth = kind is Handful, kind is k.SITE, kind is k.TRUTH
        self.is_row, self.lies_in = isinstance(kind, k.RowOf), tuple[Any, ...]()
        self.is_free = domain is None and not self.is_site
        self.path = self.function = self.piece = None
        self.given = self.shift = self.mask = 0
        self.bias, self.unbounded = 1, UNBOUNDED.format(name)

    @property
    def least_bits(self) -> int:
        if self.is_handful or self.is_site:
            return FACE_BITS * self.domain.size + 1 if self.domain else SITE_SHIFT + MOST_OUTLINES.bit_length()
        return self.domain.size.bit_length() if self.domain else NUMBER_BITS

    @inlined
    def encoded(self, game: Any, value: Any) -> int:
        if self.is_handful:
            return narrowed(value.bits) << self.shift
        if self.is_free and not is_below(value + self.bias, self.mask + 1):
            raise OverflowError(f"`{self.name}` must be from {-self.bias} to {self.mask - self.bias}, to fit in a move")
        number = value + 0 if self.domain is None else game._bound(self.domain).number_or_none(value)
        return int((number & self.mask) << self.shift)

    @inlined
    def decoded(self, game: Any, move: int) -> Any:
        number = ((move >> self.shift) + self.bias & self.mask) - self.bias
        if self.is_handful:
            return Handful(widened(number, 64), game._bound(self.domain))
        if self.is_truth:
            return number == 1
        return (
            as_site(number)
            if self.is_site
            else number
            if self.domain is None
            else game._bound(self.domain).thing(number)
        )

    @inlined
    def source(self, game: Any) -> Any:
        """The field that it is among. Of one that each seat has, the mover's."""
        field = getattr(game, self.path)  # type: ignore[call-overload]
        return field[game.to_move] if isinstance(field, List) and self.is_owned else field

    is_owned = False

    @inlined
    def options(self, game: Any, earlier: tuple[Any, ...]) -> Any:
        if self.function is not None:
            return self.function(game, *first_of(earlier, self.given))
        if self.path is None:
            if self.domain is None:
                refuse(self.unbounded)
            return (False, True) if self.is_truth else game._bound(self.domain)
        field = self.source(game)
        if self.is_handful:
            return field.handfuls
        if isinstance(field, Slots) and self.is_place:
            return field.filled
        return field if isinstance(field, Set | Domain) else field._options()


UNBOUNDED = (
    "Bots must know all that `{0}` can be. Write `{0}: Annotated[int, range(1, 7)]` for a number, or give it a default "
    "of `kit.among(...)`, or make it a bool, a kit.Seat, a Literal of words, or the class of a table's rows."
)


def first_of(values: tuple[Any, ...], count: int) -> tuple[Any, ...]:
    return values[:count]


class MoveKind:
    """A move's number has its kind in the lowest bits, and its arguments above."""

    is_guessed = is_sealed = False
    hints: tuple[Any, ...] = ()
    method: Any = None

    def __init__(self, number: int, name: str) -> None:
        self.number, self.name, self.arguments, self.words, self.role = number, name, tuple[Any, ...](), None, ""
        self.tests: tuple[Any, ...] = (None,)
        """For each count of arguments, what can be tested once so many are known."""

    def place_arguments(self, arguments: list[Argument]) -> None:
        widths = [each.least_bits for each in arguments]
        if len(widths) <= ARGUMENT_BITS // FIELD_BITS and max(widths, default=0) <= FIELD_BITS:
            widths = [FIELD_BITS] * len(widths)
        if sum(widths) > ARGUMENT_BITS:
            refuse(f"The arguments of `{self.name}` do not fit in one move. Leave the last to a `choose`.")
        for place, (argument, width) in enumerate(zip(arguments, widths, strict=True)):
            argument.shift, argument.mask = FIELD_BITS + sum(widths[:place]), (1 << width) - 1
            argument.bias = 1 << width - 1 if argument.is_free else 1
        self.arguments, self.tests = tuple(arguments), (*self.tests, *[None] * len(arguments))[: len(arguments) + 1]

    def is_of(self, move: int) -> bool:
        return move & FIELD == self.number

    @inlined
    def values(self, game: Any, move: int, found: tuple[Any, ...] = ()) -> tuple[Any, ...]:
        if len(found) == len(self.arguments):
            return found
        return self.values(game, move, (*found, self.arguments[len(found)].decoded(game, move)))

    def offer(self, game: Any, given: tuple[Any, ...] = ()) -> None:
        """Each legal move whose first arguments are `given`."""
        offered(self)
        if len(given) > len(self.arguments):
            refuse(f"`{self.name}` has fewer arguments than it is given.")
        self._offer(game, given, (), self.number)

    @inlined
    def _offer(self, game: Any, given: tuple[Any, ...], values: tuple[Any, ...], move: int) -> None:
        test = self.tests[len(values)]
        if test is not None and not test(game, *values):
            return
        if len(values) == len(self.arguments):
            game._moves.add(move, self.name)
            return
        argument = self.arguments[len(values)]
        if len(values) < len(given):
            move |= argument.encoded(game, given[len(values)])
            self._offer(game, given, (*values, argument.decoded(game, move)), move)
            return
        first, options = game._moves.count, argument.options(game, values)
        for value in options:
            code = argument.encoded(game, value)
            if (
                argument.function is None
                or isinstance(options, Set | range)
                or game._moves.lacks(first, argument, code)
            ):
                self._offer(
                    game,
                    given,
                    (*values, argument.decoded(game, code) if isinstance(value, str) else value),
                    move | code,
                )

    @inlined
    def make(self, game: Any, move: int) -> Any:
        """Gives what the method does, or True. A pass gives NONE."""
        if self.method is None:
            return NONE
        result = getattr(game, self.name)(*self.values(game, move))
        return True if result is None else result

    def widened(self, was: Any, now: Any) -> Any:
        kind = k.joined(was, now)
        if kind is None or kind is k.MAYBE:
            refuse(f"In one place {self.name!r} is a choice of {was.name}, and in another of {now.name}. Reword one.")
        return kind

    def is_among(self, outline: Any, kind: Any) -> bool:
        """For a `choose`, whose one argument is whatever it is given."""
        if not k.is_whole(kind) and not k.words_in(kind):
            refuse(f"`choose` is among rows, words, numbers, seats, cells or sites, and this is {kind.name}.")
        self.place_arguments([Argument(self.name, kind, None if kind in (k.NUMBER, k.SITE) else outline.domain(kind))])
        return True


class Declared(MoveKind):
    """A method under @kit.move or @kit.choice."""

    def __init__(self, outline: Any, number: int, name: str) -> None:
        super().__init__(number, name)
        self.outline, self.method = outline, outline.methods[name]
        self.words, self.role = self.method.words, self.method.role
        hints = get_type_hints(_without_self(self.method), include_extras=True)
        first, *others = inspect.signature(self.method).parameters.values() or [None]
        if getattr(first, "name", "") != "self":
            refuse(f"A method's first argument is `self`: write `def {name}(self, ...)`.")
        self.place_arguments([self._argument(each, hints.get(each.name), at) for at, each in enumerate(others)])  # type: ignore[union-attr]
        self.tests = _tests_of(self.method, names := [each.name for each in self.arguments])
        try:
            self.words.format(*names, **dict.fromkeys(names, "")) if isinstance(self.words, str) else None
        except (LookupError, AttributeError, ValueError):
            own = ", ".join(f"{{{each}}}" for each in names) or "nothing"
            refuse(f"The words of `{name}` may have {own} in braces. For more, write `words=lambda self, ...: ...`.")

    def _argument(self, parameter: Any, hint: Any, place: int) -> Argument:
        outline, name = self.outline, parameter.name
        kind, notes = Handful if hint is Handful else outline.kind_of_hint(hint), getattr(hint, "__metadata__", ())
        if kind is None or kind is k.FRACTION:
            sorts = "int, bool, kit.Seat, kit.Cell, a Literal of words, or the class of a table's rows"
            refuse(f"Say what `{name}` is, as in `{name}: int`. It may be {sorts}.")
        source = parameter.default.source if isinstance(parameter.default, Among) else None
        path = next(
            (key for key, each in outline.declared.items() if each is source and key not in outline.methods), None
        )
        layout = outline.state.fields.get(path, (None,))[0]
        owned = getattr(layout, "is_by_seat", False)
        piece = getattr(layout.item if owned else layout, "declaration", None)
        if kind is Handful and not isinstance(piece, Pool):
            refuse(f"Say which pool `{name}` is of, as in `{name}: kit.Handful = kit.among(dice)`.")
        argument = Argument(name, kind, piece.of if kind is Handful else outline.domain_of_hint(hint), notes)  # type: ignore[union-attr]
        argument.piece, argument.is_owned = piece, owned
        if callable(function := getattr(source, "fget", source)) and isinstance(function, FunctionType):
            argument.function, argument.given = function, min(function.__code__.co_argcount - 1, place)  # type: ignore[assignment]
        elif source is not None and path is None:
            refuse("`among` takes a field that is declared above it, a method, or `lambda self: ...`.")
        else:
            argument.path = path
        return argument

    @cached_property
    def takes(self) -> tuple[Argument, ...]:
        return tuple(each for each in self.arguments if each.events)


class About:
    """What questions are about: a card, unless the rules only ever give numbers or the rows of another table."""

    is_guessed = True

    def __init__(self, domain: Domain | None) -> None:
        self.domain = domain

    @inlined
    def encoded(self, game: Any, value: Any) -> int:
        if isinstance(value, str):
            return int(game.cards.number(value))
        offered(self, value)
        return int(value)

    @inlined
    def decoded(self, game: Any, number: int) -> Any:
        return number if self.domain is None else game._bound(self.domain).thing(number)

    def widened(self, was: Any, now: Any) -> Any:
        if isinstance(was, k.RowOf) and isinstance(now, k.RowOf) and was != now:
            refuse("Questions may be `about` the rows of one table. Use `self.decide`, which can be given anything.")
        return was if isinstance(was, k.RowOf) or now is k.NOTHING else now

    def is_among(self, outline: Any, kind: Any) -> bool:
        """Whether that is news."""
        was = self.domain
        self.domain = was if kind is k.NOTHING else outline.domain(kind) if isinstance(kind, k.RowOf) else None
        return was is not self.domain


def _without_self(method: Any) -> Any:
    """`self` may be annotated with a class that is not there yet."""
    bare = FunctionType(method.__code__, method.__globals__, closure=method.__closure__)
    bare.__annotations__ = {
        name: hint for name, hint in method.__annotations__.items() if name not in ("self", "return")
    }
    return bare


def _conditions_in(method: Any, step: ast.stmt) -> list[ast.expr] | None:
    match step:
        case ast.Expr(ast.Call(ast.Name(name) | ast.Attribute(_, name), conditions)):
            return conditions if name == "only_if" or method.__globals__.get(name) is only_if else None
    return None


def _tests_of(method: Any, names: list[str]) -> tuple[Any, ...]:
    """The method up to its last `only_if`, cut so that each condition is tested as soon as its arguments are known."""
    tree, level = tree_of(method), 0
    conditions = [_conditions_in(method, step) for step in tree.body]
    last = max((place for place, found in enumerate(conditions) if found is not None), default=-1)
    parts: list[list[ast.stmt]] = [[] for _ in range(len(names) + 1)]
    for step, found in zip(tree.body[: last + 1], conditions, strict=False):
        if found is None and not (isinstance(step, ast.Expr) and isinstance(step.value, ast.Constant)):
            parts[level := len(names)].append(step)
        for condition in found or ():
            used = [names.index(each.id) + 1 for each in ast.walk(condition) if getattr(each, "id", "") in names]  # type: ignore[attr-defined]
            refusal = ast.If(ast.UnaryOp(ast.Not(), condition), [ast.Return(ast.Constant(False))], [])
            parts[level := max([level, *used])].append(ast.copy_location(refusal, condition))
    for node in (
        each for step, found in zip(tree.body, conditions, strict=True) if found is None for each in ast.walk(step)
    ):
        if isinstance(node, ast.Expr) and _conditions_in(method, node) is not None:
            raise Refusal("`only_if` goes at the top of a move or a choice, and not within an `if` or a loop.")
    return tuple(_function_of(method, names[:count], steps) if steps else None for count, steps in enumerate(parts))


def _function_of(method: Any, names: list[str], steps: list[ast.stmt]) -> Callable[..., bool]:
    """It keeps the designer's file and lines, so that breakpoints and errors are there."""
    tree = copy.copy(tree_of(method))
    tree.args = ast.arguments([], [ast.arg(name) for name in ("self", *names)], None, [], [], None, [])
    tree.body, tree.decorator_list, tree.returns = [*steps, ast.Return(ast.Constant(True))], [], None
    code = compile(ast.fix_missing_locations(ast.Module([tree], [])), method.__code__.co_filename, "exec")
    cells = dict(zip(method.__code__.co_freevars, method.__closure__ or (), strict=True))
    names_known = (
        method.__globals__ | {name: each.cell_contents for name, each in cells.items()} if cells else method.__globals__
    )
    function: Any = FunctionType(next(each for each in code.co_consts if isinstance(each, CodeType)), names_known)
    function.tree = tree
    return function


def picked_options(game: Any, kind: MoveKind, options: Any) -> None:
    """List the moves of a `choose`."""
    for value in options:
        offered(kind, value)
        code = kind.arguments[0].encoded(game, value)
        if isinstance(options, Set | range) or game._moves.lacks(0, kind.arguments[0], code):
            game._moves.add(kind.number | code, kind.name)


def kind_among(kinds: Any, move: int) -> Iterator[Any]:
    """The one of `kinds` that a move is of. A loop over it is written out for each."""
    for kind in kinds:
        if kind.is_of(move):
            yield kind
