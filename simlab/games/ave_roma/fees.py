"""The fee for an area card. It is due at the end of the action, so every step must leave a way to raise it."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.cards import is_barred, most_spendable, take
from simlab.games.ave_roma.gains import overflowing, price_of
from simlab.games.ave_roma.influence import raise_cube
from simlab.games.ave_roma.patrons import perk
from simlab.games.ave_roma.paying import denarii_in, one, purse_of, units
from simlab.games.ave_roma.state import Components, State
from simlab.kit import NONE, Moves, bits_of, kernel, offer


@kernel
def uses_area(location: int) -> bool:
    return n.AEDILIS <= location <= n.PROPRAETOR


@kernel
def fee_at(state: State, components: Components, location: int, area: int, helpers: int) -> int:
    due = state.slid >> area & 1 or state.area_card[area] == NONE
    return components.fee if due and not perk(components, helpers, location, n.NO_FEE) else 0


@kernel
def shown_at(state: State, components: Components, area: int) -> int:
    card = state.area_card[area]
    return 0 if card == NONE else components.card[n.AREA, card].shown


@kernel
def half_at(state: State, components: Components, area: int, half: int) -> int:
    card = state.area_card[area]
    return 0 if card == NONE else components.card[n.AREA, card].halves[half]


@kernel
def funds(state: State, components: Components, area: int, purse: int, picks: int, kept: int) -> int:
    """The most denarii that a purse comes to, if `picks` are added and all beyond `kept` of a resource is cashed."""
    total, best = denarii_in(purse), 0
    for resource in range(n.RESOURCES):
        total += max(units(purse, resource) - kept, 0) * price_of(state, components, resource)
    for resource in bits_of(shown_at(state, components, area)):
        best = max(best, (picks - max(kept - units(purse, resource), 0)) * price_of(state, components, resource))
    return total + best


@kernel
def funds_with_main(
    state: State, components: Components, location: int, area: int, purse: int, picks: int, picks_first: bool
) -> int:
    """The same before the main action, which may bring resources or sell them."""
    if location == n.MERCATOR:
        return funds(state, components, area, purse, picks if picks_first else 0, 0)
    top, bottom = half_at(state, components, area, 0), half_at(state, components, area, 1)
    limit = components.resource_limit
    if location == n.AEDILIS:
        return funds(state, components, area, purse + top + bottom, picks, limit)
    with_top = funds(state, components, area, purse + top, picks + 1, limit)
    return max(with_top, funds(state, components, area, purse + bottom, picks + 1, limit))


@kernel
def picks_from_cards(state: State, components: Components, location: int) -> int:
    return most_spendable(state, components) * components.card_resources if location == n.AEDILIS else 0


@kernel
def picks_to_come(state: State, components: Components) -> int:
    picks = state.picks + (state.pending & n.CHOOSING_THIRD != 0)
    return picks + picks_from_cards(state, components, state.location) if state.may_spend else picks


@kernel
def can_raise_fee(state: State, components: Components, purse: int, picks: int) -> bool:
    """Whether the action under way could be paid for from here, with this purse and these picks."""
    if denarii_in(purse) >= state.fee:
        return True
    if state.main_waits or state.pending & (n.CHOOSING_HALF | n.TRADING):
        return (
            funds_with_main(state, components, state.location, state.area, purse, picks, state.main_waits) >= state.fee
        )
    return funds(state, components, state.area, purse, picks, components.resource_limit) >= state.fee


@kernel
def can_visit_mercator(state: State, components: Components, area: int, purse: int, picks: int) -> bool:
    """Where a trade is compulsory, there must be something to sell, after `picks` if need be, or to buy."""
    if not components.mercator_needs_a_trade:
        return True
    for resource in range(n.RESOURCES):
        if units(purse, resource):
            return True
    for resource in bits_of(shown_at(state, components, area)):
        if picks or price_of(state, components, resource) <= denarii_in(purse):
            return True
    return False


@kernel
def can_part_with(state: State, components: Components, bill: int) -> bool:
    purse = purse_of(state.player[state.to_move]) - bill
    trade_waits = state.main_waits and state.location == n.MERCATOR
    if trade_waits and not can_visit_mercator(state, components, state.area, purse, state.picks):
        return False
    return state.fee == 0 or can_raise_fee(state, components, purse, picks_to_come(state, components))


@kernel
def offer_overflow(state: State, components: Components, moves: Moves) -> None:
    resource = overflowing(state, components)
    offer(moves, n.OVERFLOW, resource, n.DENARII)
    has_room = state.player[state.to_move].goods[n.SURPLUS] < components.surplus_limit
    if has_room and can_part_with(state, components, one(resource)):
        offer(moves, n.OVERFLOW, resource, n.SURPLUS)


@kernel
def offer_picks(state: State, components: Components, moves: Moves) -> None:
    purse, picks = purse_of(state.player[state.to_move]), picks_to_come(state, components) - 1
    for resource in bits_of(shown_at(state, components, state.area)):
        if can_raise_fee(state, components, purse + one(resource), picks):
            offer(moves, n.PICK, resource)


@kernel
def move_area_card(state: State, components: Components) -> None:
    area = state.area
    card = state.area_card[area]
    state.player[state.to_move].goods[n.DENARII] -= state.fee
    state.fee = 0
    if card == NONE:
        return
    state.slid ^= 1 << area
    if state.slid >> area & 1:
        return
    state.area_card[area] = NONE
    if not is_barred(state, n.AREA, card):
        take(state, components, n.AREA, card)
    raise_cube(state, components, area)
    if state.deck[n.AREA]:
        state.pending |= n.REVEALING
    elif state.stage == n.PLAYING:
        state.end = n.AREAS_RAN_OUT
