"""Aedificator, Legatus and Senatus: buying a card from a row."""

from simlab.engine.kernels import kernel
from simlab.engine.records import NONE
from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.cards import give_set_bonus, is_barred, take
from simlab.games.ave_roma.patrons import perk
from simlab.games.ave_roma.paying import charge, discounted, pay
from simlab.games.ave_roma.state import Components, State


@kernel
def on_sale(state: State, row: int, slot: int) -> bool:
    return state.row[row, slot] != NONE and not is_barred(state, row, state.row[row, slot])


@kernel
def _with_patrons(components: Components, row: int, helpers: int, bill: int) -> int:
    if perk(components, helpers, row, n.SURPLUS_AS_RESOURCES):
        bill |= n.SURPLUS_PAYS
    if perk(components, helpers, row, n.RESOURCES_AS_SURPLUS):
        bill |= n.RESOURCES_PAY
    resources, surplus = (
        perk(components, helpers, row, n.RESOURCE_DISCOUNT),
        perk(components, helpers, row, n.SURPLUS_DISCOUNT),
    )
    return discounted(bill, resources, surplus, perk(components, helpers, row, n.DENARII_DISCOUNT))


@kernel
def bill_for(state: State, components: Components, row: int, slot: int, helpers: int) -> int:
    bill = components.card[row, state.row[row, slot]].cost
    return _with_patrons(components, row, helpers, bill) if helpers else bill


@kernel
def buy_card(state: State, components: Components, slot: int, bill: int) -> None:
    row = state.location
    card, state.row[row, slot] = state.row[row, slot], NONE
    charge(state, bill)
    take(state, components, row, card)


@kernel
def pay_unit(state: State, components: Components, kind: int, good: int) -> None:
    """A set bonus comes after the last unit: it cannot pay for its own card, and finds the room that paying made."""
    pay(state, kind, good)
    if state.bonus_waits and not state.pending & n.PAYING:
        state.bonus_waits = False
        give_set_bonus(state, components, state.location, state.newcomer)
