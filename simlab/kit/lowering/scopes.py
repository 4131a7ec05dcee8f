"""Names and their values along each path through a function, and what becomes of them where paths meet."""

from collections.abc import Callable, Iterable
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import count
from typing import Any, NamedTuple

from simlab.errors import BadInput, suggest
from simlab.kit.kinds import FLOAT, FRACTION, NOTHING, VOID, WORD, Bundle, Text, joined
from simlab.kit.lowering import advice
from simlab.kit.lowering.source import is_kits
from simlab.kit.lowering.steps import Atom, Function, Place, Step, Value, Writer

MOST_PASSES = 12
_scopes = count()


class Dead(Exception):
    """The path that is being written cannot go on: it has failed, or has jumped away."""


class Again(Exception):
    """Something has been learnt that the steps so far should have known."""


@dataclass(eq=False)
class Scope:
    function: Any
    names: frozenset[str]
    parent: "Scope | None" = None
    number: int = field(default_factory=lambda: next(_scopes))
    end: Any = None
    """Where a `return` goes."""
    loops: list[Any] = field(default_factory=list)
    consumer: Any = None
    """What a `yield` runs."""
    changed_by_consumer: frozenset[Any] = frozenset()

    def __post_init__(self) -> None:
        self.file = self.function.__code__.co_filename
        self.is_kits = is_kits(self.file)


class Binding(NamedTuple):
    value: Any
    """Or, where it has none that can be used, why not."""
    is_set: Atom = 1
    loop: Any = None
    """The loop that first sets it, and that was written as if it did not carry it from one turn to the next."""


class Meeting:
    """A label, and the paths that have jumped to it."""

    def __init__(self, label: str) -> None:
        self.label, self.newest_scope, self.paths = label, next(_scopes), list[Any]()


RESULT = (-1, "the result")


class Scopes(Writer):
    scope: Scope

    def __init__(self, program: Any, function: Function, carried: set[Any]) -> None:
        super().__init__(function)
        self.program, self.outline, self.carried = program, program.outline, carried
        self.env: Any = {}
        """None on a path that cannot be reached."""
        self.place: Place = None
        self._jumped_to: list[Meeting] = []

    def slip(self, message: str) -> BadInput:
        file, line = self.place or self.program.place
        caller, method = self.program.place, self.outline.methods.get(self.function.name)
        if method and not hasattr(method, "role") and caller not in (self.outline.place, (file, line)):
            message += f" Line {caller[1]}{f' of {caller[0]}' * (caller[0] != file)} calls `{self.function.name}`."
        return BadInput(f"{file}, line {line}: {message}")

    def does(self, deed: str) -> None:
        self.function.does.setdefault(deed, self.place)

    def require(self, test: Atom, error: type[Exception], message: str) -> None:
        if not isinstance(test, str) and not test:
            self.fail(error, message)
        elif isinstance(test, str):
            self.emit("require", test, detail=self.program.status(error, message, self.place))

    def fail(self, error: type[Exception], message: str) -> Any:
        self.emit("fail", detail=self.program.status(error, message, self.place))
        self.env = None
        raise Dead

    def converted(self, value: Value, kind: Any) -> Value:
        """To a kind that is the join of its own and another."""
        if value.kind == kind:
            return value
        if value.kind is NOTHING:
            return Value(kind, (-1,))
        if isinstance(value.kind, Text):
            return Value(kind, (self.outline.word_number(value.kind.text),))
        if kind is FRACTION:
            number = value.atom
            return Value(
                kind, (self.cast("sitofp", number, WORD, FLOAT) if isinstance(number, str) else float(number),)
            )
        if isinstance(kind, Bundle):
            return Value(
                kind, tuple(p for each in map(self.converted, value.members, kind.members) for p in each.parts)
            )
        return Value(kind, value.parts)

    def key_of(self, name: str) -> Any:
        """None for a name from outside the function."""
        scope: Scope | None = self.scope
        while scope and name not in scope.names:
            scope = scope.parent
        return scope and (scope.number, name)

    def bind(self, name: str, value: Value) -> None:
        self.env[self.key_of(name)] = Binding(value)

    def bound(self, name: str) -> Value:
        binding = self.env.get(self.key_of(name))
        if binding and binding.loop:
            self.carried.add((binding.loop, name))
            raise Again
        if binding and isinstance(binding.value, str):
            raise self.slip(binding.value)
        if not binding or binding.is_set != 1:
            unset = f"`{name}` has no value yet on this way through the rules. Give it one before the `if` or the loop"
            self.require(binding.is_set if binding else 0, UnboundLocalError, unset)
        return binding.value

    def unknown(self, name: str) -> BadInput:
        own = f"Did you mean `self.{name}`?" if name in self.outline.names else ""
        return self.slip(f"`{name}` has no value here. {own or suggest(name, self.scope.names)}")

    def meeting(self) -> Meeting:
        return Meeting(self.label())

    def jump(self, meeting: Meeting, result: Value | None = None) -> None:
        if self.env is not None:
            meeting.paths.append((moves := list[Step](), self.env))
            self.env.update({RESULT: Binding(result)} if result else ())
            self._jumped_to.append(meeting)
            self.steps.append(moves)
            self.emit("jump", detail=meeting.label)
            self.env = None

    def branch(self, test: Atom, yes: Meeting, no: Meeting) -> None:
        if not isinstance(test, str):
            return self.jump(yes if test else no)
        labels, env = (self.label(), self.label()), self.env
        self.emit("branch", test, detail=labels)
        for label, meeting in zip(labels, (yes, no), strict=True):
            self.emit("label", detail=label)
            self.env = dict(env)
            self.jump(meeting)
        return None

    def land(self, meeting: Meeting) -> bool:
        """Go on from where the paths meet. False if none gets there."""
        if self.env is None or meeting.paths:
            self.jump(meeting)
            if not meeting.paths:
                return False
            if len(meeting.paths) == 1 and len(self.steps) > 1 and self.steps[-2] is meeting.paths[0][0]:
                del self.steps[-2:]  # the only jump here is the last step
            else:
                self.emit("label", detail=meeting.label)
            self.env = self._met(meeting)
        elif any(key[0] > meeting.newest_scope for key in self.env):
            self.env = {key: each for key, each in self.env.items() if key[0] < meeting.newest_scope}
        return True

    def _met(self, meeting: Meeting) -> dict[Any, Binding]:
        first, *others = [env for _, env in meeting.paths]
        found = {key: each for key, each in first.items() if key[0] < meeting.newest_scope}
        differing = {
            key: None for env in others if env != first for key in (*first, *env) if first.get(key) != env.get(key)
        }
        return found | {key: self._merged(key, meeting.paths) for key in differing if key[0] < meeting.newest_scope}

    def arm(self, start: Meeting, end: Meeting, write: Callable[[], Value | None]) -> None:
        if self.land(start):
            with suppress(Dead):
                self.jump(end, write())

    def result_at(self, meeting: Meeting) -> Value:
        if not self.land(meeting):
            raise Dead
        if isinstance(value := self.env.pop(RESULT).value, str):
            raise self.slip(value)
        return value

    def _merged(self, key: Any, paths: list[Any]) -> Binding:
        bindings = [env[key] for _, env in paths if key in env]
        if spoilt := [each for each in bindings if each.loop or isinstance(each.value, str)]:
            return spoilt[0]
        kind = self._common(key, [each.value.kind for each in bindings])
        if isinstance(kind, str):
            return Binding(kind)
        slots = self._slots(kind, len(bindings) < len(paths) or any(each.is_set != 1 for each in bindings))
        for moves, env in paths:
            with self.writing_to(moves):
                self._fill(slots, kind, env.get(key))
        return self._read(slots, kind)

    def _common(self, key: Any, kinds: list[Any]) -> Any:
        """Or why there is none."""
        kind = kinds[0]
        for other in kinds[1:]:
            if (both := joined(kind, other)) is None:
                what = "This" if key == RESULT else f"`{key[1]}`"
                remedy = advice.NO_VALUE if VOID in (kind, other) else "Keep to one sort of thing."
                return f"{what} is {kind.name} on one way through the rules, and {other.name} on another. {remedy}"
            kind = both
        return kind

    def _slots(self, kind: Any, may_be_unset: bool) -> list[str]:
        return [self.name(part) for part in (*kind.parts, *[WORD] * may_be_unset)]

    def _fill(self, slots: list[str], kind: Any, binding: Binding | None) -> None:
        atoms = (*self.converted(binding.value, kind).parts, binding.is_set) if binding else [0] * len(slots)
        self.steps.extend(Step("set", (slot,), (atom,)) for slot, atom in zip(slots, atoms, strict=False))

    def _read(self, slots: list[str], kind: Any) -> Binding:
        atoms = [self.compute("get", slot, part=self.function.types[slot]) for slot in slots]
        return Binding(Value(kind, tuple(atoms[: len(kind.parts)])), *atoms[len(kind.parts) :])

    def repeat(self, node: Any, changed: Iterable[Any], turn: Callable[[], None]) -> None:
        """Write a loop, whose `turn` jumps out to end it. It is written again if a turn widens a name's kind."""
        before, keys = self.env, sorted(changed)
        heads = {key: (each.value.kind, each.is_set != 1) for key in keys if _is_sound(each := before.get(key))}
        others = {
            key: Binding(None, 0, node)
            for key in keys
            if key not in before and not {(node, key[1]), key[1]} & self.carried
        }
        others |= {key: before[key] for key in keys if key in before and key not in heads}
        for _ in range(MOST_PASSES):
            written, left, head = len(self.steps), len(self._jumped_to), self.label()
            slots = {key: self._slots(*each) for key, each in heads.items()}
            for key, (kind, _) in heads.items():
                self._fill(slots[key], kind, before.get(key))
            self.emit("jump", detail=head)
            self.emit("label", detail=head)
            self.env = before | {key: self._read(slots[key], kind) for key, (kind, _) in heads.items()} | others
            turn()
            if self.env is None or not self._widen(keys, heads, others):
                for key, (kind, _) in heads.items() if self.env is not None else ():
                    self._fill(slots[key], kind, self.env.get(key))
                self.steps.extend([Step("jump", detail=head)] * (self.env is not None))
                self.env = None
                return
            del self.steps[written:]
            while len(self._jumped_to) > left:
                self._jumped_to.pop().paths.pop()
        raise self.slip("A name changes its sort of value from turn to turn of this loop. Keep to one sort.")

    def _widen(self, keys: list[Any], heads: dict[Any, Any], others: dict[Any, Binding]) -> bool:
        """Whether the end of a turn has something that its start did not allow for."""
        was = dict(heads), dict(others)
        for key in keys:
            if key in others or not (end := self.env.get(key)):
                continue
            if not _is_sound(end):
                others |= {key: end} if heads.pop(key, None) else {}
                continue
            kind, unset = heads.get(key, (end.value.kind, True))
            if isinstance(kind := self._common(key, [kind, end.value.kind]), str):
                others[key] = Binding(kind)
                heads.pop(key)
            else:
                heads[key] = kind, unset or end.is_set != 1
        return was != (heads, others)


def _is_sound(binding: Any) -> bool:
    return binding is not None and isinstance(binding.value, Value)
