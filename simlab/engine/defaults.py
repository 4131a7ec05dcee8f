"""What stands in for the parts that a game leaves out: its words and its invariants."""

from typing import Any

from simlab.engine.records import ANY_STATE, FIELD, FIELD_BITS

describe_position = describe_move = None


def move_text(setup: Any, state: Any, move: int) -> str:
    parts = [str(move >> FIELD_BITS * place & FIELD) for place in range(4)]
    while parts[1:] and parts[-1] == "0":
        parts.pop()
    return f"Seat {state.to_move + 1} plays move {' '.join(parts)}"


def outcome_text(setup: Any, before: Any, move: int, after: Any) -> str:
    old = _fields(before)
    return ", ".join(f"{name} {value}" for name, value in _fields(after).items() if value != old[name])


def position_text(setup: Any, state: Any) -> str:
    return "\n".join(f"{name}: {value}" for name, value in _fields(state).items())


def check(setup: Any, state: Any) -> None:
    """A game that states no invariant breaks none."""


def _fields(state: Any) -> dict[str, str]:
    own = (name for name in state.dtype.names if name not in (*(ANY_STATE.names or ()), "log"))
    return {name: " ".join(str(state[name]).split()) for name in own}
