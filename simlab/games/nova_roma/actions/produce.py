"""Produce: hire or place an Artisan for each power. Also the paid placements that some Followers give."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.actions.contracts import funding_cells
from simlab.games.nova_roma.estate import open_cells, post
from simlab.games.nova_roma.state import Components, House, State
from simlab.games.nova_roma.tasks import count_down, top
from simlab.kit import NONE, Moves, kernel, offer, offer_bits


@kernel
def offer_work(state: State, components: Components, house: House, moves: Moves) -> None:
    if house.has[n.WHEAT] >= components.hire_wheat:
        offer(moves, n.HIRE)
    if house.has[n.ARTISAN]:
        offer_bits(moves, n.POST, open_cells(state, components, house))


@kernel
def paid_cells(state: State, components: Components, house: House, owed: int) -> int:
    """Where a paid placement may go. `owed` is the Sail or Build that must stay possible, or NONE."""
    if house.has[n.ARTISAN] == 0 or house.has[n.COIN] < components.placement_coins:
        return 0
    if owed == NONE:
        return open_cells(state, components, house)
    return funding_cells(state, components, house, owed, state.turn.power)


@kernel
def hire(state: State, components: Components, house: House) -> None:
    house.has[n.WHEAT] -= components.hire_wheat
    house.has[n.ARTISAN] += 1
    count_down(state)


@kernel
def place(state: State, components: Components, seat: int, cell: int) -> None:
    if top(state).kind == n.POSTING:
        state.house[seat].has[n.COIN] -= components.placement_coins
    count_down(state)
    post(state, components, seat, cell)
