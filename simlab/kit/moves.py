"""From a table of kinds of move to the kernels that offer and make any of them, and to each move's words.

In a table, a step is a kernel or a lambda, and several steps are a tuple. A step asks for what it needs by the names
of its parameters:

    state, components, chance, moves    as the engine passes them
    seat                                the seat to move
    task                                the top of the stack of tasks
    house, sheet, ...                   that seat's row of the state's field of this name, if it has a record a seat
    any other, without a default        the move's next number
"""

import inspect
from collections import defaultdict
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple, cast

from simlab.compiler.bits import bits_of
from simlab.compiler.kernel import Kernel, kernel
from simlab.engine.moves import offer, unpack
from simlab.engine.records import Chance, Moves
from simlab.engine.setup import Setup

Step = Callable[..., Any]
Offers = Mapping[int, Step | int | tuple[Step | int, ...]]
"""For each thing that a seat can be asked, the steps that offer its moves. A kind of move stands for offering it."""


class Kind(NamedTuple):
    """A kind of move."""

    rule: Step | tuple[Step, ...]
    words: str | Callable[..., str]
    """They follow the mover's name, unless they start with a capital. A function asks as a step does."""


@kernel
def offer_bits(moves: Moves, kind: int, mask: int) -> None:
    """A move for each set bit, with its position as the move's number."""
    for bit in bits_of(mask):
        offer(moves, kind, bit)


def by_kind(handlers: Mapping[int, Step]) -> Step:
    """A kernel that takes a kind and then the arguments that all `handlers` share, and calls that kind's."""
    first = cast(Kernel, next(iter(handlers.values())))
    names = list(inspect.signature(first.function).parameters)
    hints = dict(zip(["_kind", *names, "return"], [int, *first.hints], strict=True))
    return _dispatcher(hints, [], {kind: [(each, names)] for kind, each in handlers.items()})


def applier(kinds: Mapping[int, Kind], state: Any, components: Any) -> Step:
    """A kernel `(state, components, move, chance)` that makes any move. It is given the first two's annotations."""
    given = {"state": state, "components": components, "move": int, "chance": Chance}
    calls = {number: _calls(kind.rule, given, ["a", "b", "c"]) for number, kind in kinds.items()}
    return _dispatcher(given | {"return": None}, ["_kind, a, b, c = unpack(move)", "seat = state.to_move"], calls)


def offerer(offers: Offers, state: Any, components: Any) -> Step:
    """A kernel `(asked, state, components, moves)` that offers the answers to what is asked."""
    given = {"_kind": int, "state": state, "components": components, "moves": Moves}
    calls = {asked: _calls(steps, given, []) for asked, steps in offers.items()}
    return _dispatcher(given | {"return": None}, ["seat = state.to_move"], calls)


def move_words(kinds: Mapping[int, Kind], setup: Setup, state: Any, move: int, mover: str = "", **more: Any) -> str:
    """The words may also ask for `setup`, and for any of `more`. By default the mover is called by the seat."""
    kind, *numbers = unpack(move)
    words, seat = kinds[kind].words, int(state.to_move)
    if callable(words):
        known = {"setup": setup, "state": state, "seat": seat, **more}
        known |= {name: getattr(state, name)[seat] for name in _seat_rows(state.dtype)}
        known |= {"task": state.task[state.tasks - 1]} if "task" in state.dtype.names else {}
        words = str(words(*(known[name] if name in known else numbers.pop(0) for name in _asked_for(words))))
    return words if words[0].isupper() else f"{mover or f'Seat {seat + 1}'} {words}"


_CASES_A_KERNEL = 4
"""LLVM takes the calls late in a longer chain of tests for rare, and does not inline them."""
_Call = tuple[Step, list[str]]
"""A kernel and the code of its arguments."""


def _asked_for(function: Step) -> list[str]:
    return [name for name, each in inspect.signature(function).parameters.items() if each.default is each.empty]


def _seat_rows(state: Any) -> list[str]:
    seats = state["log"]["counters"].shape[:1]
    return [name for name in state.names if state[name].base.names and state[name].shape == seats]


def _calls(steps: Any, given: dict[str, Any], numbers: list[str]) -> list[_Call]:
    state = given["state"].__metadata__[0]
    known = {name: (name, hint) for name, hint in (given | {"seat": int}).items()}
    known |= {name: (f"state.{name}[seat]", state[name].base) for name in _seat_rows(state)}
    known |= {"task": ("state.task[state.tasks - 1]", state["task"].base)} if "task" in state.names else {}

    def call(step: Step | int) -> _Call:
        if isinstance(step, int):
            return offer, ["moves", str(step)]
        names, left = _asked_for(step), [(number, int) for number in numbers]
        if len(unknown := [name for name in names if name not in known]) > len(numbers):
            raise TypeError(f"{step.__name__} asks for {', '.join(unknown)}, and there are {len(numbers)} numbers.")
        asked = {name: known[name] if name in known else left.pop(0) for name in names}
        if not isinstance(step, Kernel):
            step.__name__ = step.__name__.replace("<lambda>", "step")  # it names the machine code
            step.__annotations__ = {name: hint for name, (_, hint) in asked.items()} | {"return": None}
            step = kernel(step)
        return step, [code for code, _ in asked.values()]

    return [call(step) for step in (steps if isinstance(steps, tuple) else (steps,))]


def _dispatcher(hints: dict[str, Any], opening: list[str], calls: Mapping[int, list[_Call]]) -> Step:
    """Numba cannot index a tuple of kernels, so the tests are written out. LLVM makes one jump of them."""
    kinds_by_steps = defaultdict(list)
    for kind, steps in calls.items():
        kinds_by_steps[tuple((step, ", ".join(given)) for step, given in steps)].append(kind)
    cases, parameters = list(kinds_by_steps.items()), ", ".join(list(hints)[:-1])
    names: dict[Step, str] = {}
    lines = [f"def dispatch({parameters}):", *opening]
    for case, kinds in cases[:_CASES_A_KERNEL]:
        *first, last = (f"{names.setdefault(step, f'step_{len(names)}')}({given})" for step, given in case)
        lines.append(f"if {' or '.join(f'_kind == {kind}' for kind in kinds)}: {'; '.join([*first, f'return {last}'])}")
    if others := {kind: calls[kind] for _, kinds in cases[_CASES_A_KERNEL:] for kind in kinds}:
        names[_dispatcher(hints, opening, others)] = "others"
    lines.append(f"return others({parameters})" if others else "raise ValueError('no such kind of move is declared')")
    found: dict[str, Any] = {"__name__": __name__, "unpack": unpack} | {name: step for step, name in names.items()}
    exec(compile("\n ".join(lines), __file__, "exec"), found)
    found["dispatch"].__annotations__ = hints
    return kernel(found["dispatch"])
