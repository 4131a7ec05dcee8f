"""Running totals for `features`, which no rule reads. A `change` is 1 as a card comes and -1 as it goes."""

from simlab.games.roma import names as n
from simlab.games.roma.state import HELD, LAID, Components, State
from simlab.kit import kernel


@kernel
def _add_presence(state: State, seat: int, power: int, amount: int) -> None:
    side = state.side[seat]
    state.edge[power] += amount * (1 - 2 * seat)
    side.forum_presence += amount * (power == n.FORUM)
    side.neighbour_presence += amount * (power == n.BASILICA or power == n.TEMPLUM)


@kernel
def note_held(state: State, components: Components, seat: int, card: int, power: int, change: int) -> None:
    _add_presence(state, seat, power, HELD * change)
    state.side[seat].hand_cost += components.card[card].cost * change


@kernel
def note_laid(state: State, seat: int, power: int, change: int) -> None:
    _add_presence(state, seat, power, LAID * change)
