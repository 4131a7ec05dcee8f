"""Aedificator, Legatus and Senatus: buying a card from a row."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.cards import give_set_bonus, is_barred, set_bonus_goods, take
from simlab.games.ave_roma.patrons import perk
from simlab.games.ave_roma.paying import charge, covers_in_turn, covers_named, discounted, offer_payments, pay, purse_of
from simlab.games.ave_roma.state import ROW_SLOTS, TOP_CARD, Components, State
from simlab.kit import NONE, Moves, kernel


@kernel
def on_sale(state: State, row: int, slot: int) -> bool:
    return state.row[row, slot] != NONE and not is_barred(state, row, state.row[row, slot])


@kernel
def slots_within_reach(state: State, components: Components, row: int, purse: int) -> int:
    """A quick sieve, with a bit for each slot: without a patron's help, the others' cards are too dear."""
    slots = 0
    for slot in range(ROW_SLOTS):
        card = state.row[row, slot]
        slots |= (covers_named(purse, components.card[row, max(card, 0)].cost) & (card != NONE)) << slot
    return slots


@kernel
def _with_patrons(components: Components, row: int, helpers: int, bill: int) -> int:
    if perk(components, helpers, row, n.SURPLUS_AS_RESOURCES):
        bill |= n.SURPLUS_PAYS
    if perk(components, helpers, row, n.RESOURCES_AS_SURPLUS):
        bill |= n.RESOURCES_PAY
    resources = perk(components, helpers, row, n.RESOURCE_DISCOUNT)
    surplus = perk(components, helpers, row, n.SURPLUS_DISCOUNT)
    return discounted(bill, resources, surplus, perk(components, helpers, row, n.DENARII_DISCOUNT))


@kernel
def bill_for(state: State, components: Components, row: int, slot: int, helpers: int) -> int:
    bill = components.card[row, state.row[row, slot]].cost
    return _with_patrons(components, row, helpers, bill) if helpers else bill


@kernel
def top_card_bill(state: State, components: Components, row: int, helpers: int, cards: int) -> int:
    """With that many cards spent."""
    return discounted(
        bill_for(state, components, row, TOP_CARD, helpers),
        cards * components.building_discount if row == n.AEDIFICATOR else 0,
        cards * components.war_discount if row == n.LEGATUS else 0,
        cards * components.patron_discount if row == n.SENATUS else 0,
    )


@kernel
def can_buy_top_first(state: State, components: Components, row: int, slot: int, helpers: int, cards: int) -> bool:
    """Whether the top card and then the slot's can be paid for. The order matters only if one brings a set bonus."""
    if row == n.SENATUS or not on_sale(state, row, TOP_CARD) or (cards == 0 and components.top_card_needs_a_card):
        return False
    player, top, card = state.player[state.to_move], state.row[row, TOP_CARD], state.row[row, slot]
    fellows = components.card[row, top].fellows | components.card[row, card].fellows
    if not fellows & player.owned[row] and not components.card[row, top].fellows >> card & 1:
        return False
    bill, later = top_card_bill(state, components, row, helpers, cards), bill_for(state, components, row, slot, helpers)
    return covers_in_turn(components, purse_of(player), bill, set_bonus_goods(state, components, row, top), later)


@kernel
def buy_card(state: State, components: Components, slot: int, bill: int) -> None:
    row = state.location
    card, state.row[row, slot] = state.row[row, slot], NONE
    charge(state, bill)
    take(state, components, row, card)


@kernel
def offer_units(state: State, components: Components, moves: Moves) -> None:
    """Paying for a top card that came first must leave enough for the main purchase."""
    row, gained, later = state.location, 0, 0
    if state.main_waits and row < n.ROWS:
        later = bill_for(state, components, row, state.slot, state.helpers)
        if state.bonus_waits:
            gained = set_bonus_goods(state, components, row, state.newcomer)
    offer_payments(state, components, gained, later, moves)


@kernel
def pay_unit(state: State, components: Components, kind: int, good: int) -> None:
    """A set bonus comes after the last unit: it cannot pay for its own card, and finds the room that paying made."""
    pay(state, kind, good)
    if state.bonus_waits and not state.pending & n.PAYING:
        state.bonus_waits = False
        give_set_bonus(state, components, state.location, state.newcomer)
