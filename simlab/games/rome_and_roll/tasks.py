"""The stack of things still to do, and the order of the seats that do them."""

from simlab.games.rome_and_roll.state import STATE, State
from simlab.kit import kernel
from simlab.kit.tasks import pusher_of, stack_of

push = pusher_of(STATE)
top, pop, count_down = stack_of(STATE)


@kernel
def clockwise(state: State, start: int, steps: int) -> int:
    seat = start + steps
    return seat if seat < state.sides else seat - state.sides
