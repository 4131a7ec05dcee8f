"""The advanced game's extra actions: spend cards of one symbol, one at a time, then cash them in together."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.actions.roma import affordable_steps, tolls, walk
from simlab.games.ave_roma.actions.rows import buy_card, can_buy_top_first, on_sale, top_card_bill
from simlab.games.ave_roma.cards import just_played, note, playing_uses_up, spendable
from simlab.games.ave_roma.fees import can_raise_fee
from simlab.games.ave_roma.gains import gain_surplus
from simlab.games.ave_roma.influence import advance, landing
from simlab.games.ave_roma.paying import charge, covers, purse_of
from simlab.games.ave_roma.state import TOP_CARD, Components, State
from simlab.kit import USED, Moves, bits_of, kernel, lowest_bit, offer


@kernel
def _top_card_bill(state: State, components: Components, cards: int) -> int:
    return top_card_bill(state, components, state.location, state.helpers, cards)


@kernel
def _can_walk(state: State, components: Components, purse: int, steps: int) -> bool:
    if state.main_waits:
        return affordable_steps(state, components, steps, state.area + 1, state.helpers, purse) > state.area
    return (
        components.card_steps_are_free != 0
        or affordable_steps(state, components, 0, steps, state.helpers, purse) == steps
    )


@kernel
def can_cash_in(state: State, components: Components, cards: int) -> bool:
    location, player = state.location, state.player[state.to_move]
    purse = purse_of(player)
    if location < n.ROWS and state.main_waits:
        return can_buy_top_first(state, components, location, state.slot, state.helpers, cards)
    if location < n.ROWS:
        return on_sale(state, location, TOP_CARD) and covers(purse, _top_card_bill(state, components, cards))
    if location == n.AEDILIS:
        return can_raise_fee(state, components, purse, state.picks + cards * components.card_resources)
    if location == n.PROPRAETOR:
        level = landing(state, components, state.area, cards // components.cards_per_influence)
        return cards % components.cards_per_influence == 0 and level > player.marker[state.area]
    return location != n.ROMA or _can_walk(state, components, purse, cards * components.card_steps)


@kernel
def _offer_influence_cards(state: State, components: Components, symbol: int, moves: Moves) -> bool:
    """These lose their symbol by being played, so they go first: one just played, or else one of each amount."""
    for deck in range(n.PATRON):
        cards = just_played(state, components, deck) & components.with_symbol[symbol, deck]
        if cards:
            offer(moves, n.SPEND, deck, lowest_bit(cards))
            return True
    player, offered = state.player[state.to_move], 0
    for deck in range(n.PATRON):
        for card in bits_of(player.unspent[deck] & player.unplayed[deck] & components.with_symbol[symbol, deck]):
            amount = 1 << components.card[deck, card].influence
            if not offered & amount:
                offered |= amount
                offer(moves, n.SPEND, deck, card)
    return offered != 0


@kernel
def _offer_symbol(state: State, components: Components, symbol: int, moves: Moves) -> None:
    """Each passive patron, and one other card: the others differ in nothing that spending changes."""
    unspent = state.player[state.to_move].unspent
    for patron in bits_of(unspent[n.PATRON] & components.with_symbol[symbol, n.PATRON]):
        offer(moves, n.SPEND, n.PATRON, patron)
    if playing_uses_up(components) and _offer_influence_cards(state, components, symbol, moves):
        return
    for deck in range(len(n.DECKS)):
        cards = unspent[deck] & components.with_symbol[symbol, deck]
        if cards and deck != n.PATRON:
            offer(moves, n.SPEND, deck, lowest_bit(cards))
            return


@kernel
def offer_spending(state: State, components: Components, moves: Moves) -> None:
    """A card is offered only if some number of its symbol can be cashed in."""
    may_use_none = state.location < n.ROWS and not components.top_card_needs_a_card
    if (state.spent or may_use_none) and can_cash_in(state, components, state.spent):
        offer(moves, n.CASH_IN)
    for symbol in range(len(n.SYMBOLS)):
        if state.spent == 0 or symbol == state.symbol:
            for more in range(spendable(state, components, symbol), 0, -1):
                if can_cash_in(state, components, state.spent + more):
                    _offer_symbol(state, components, symbol, moves)
                    break


@kernel
def spend(state: State, components: Components, deck: int, card: int) -> None:
    state.player[state.to_move].unspent[deck] &= ~(1 << card)
    state.symbol = components.card[deck, card].symbol
    state.spent += 1
    state.pending |= n.SPENDING
    state.log.counters[state.to_move, n.CARDS_SPENT] += 1
    note(state, deck, card, USED)


@kernel
def cash_in(state: State, components: Components) -> None:
    location, cards, player = state.location, state.spent, state.player[state.to_move]
    state.spent, state.may_spend = 0, False
    state.pending &= ~n.SPENDING
    if location < n.ROWS:
        buy_card(state, components, TOP_CARD, _top_card_bill(state, components, cards))
        if state.deck[location]:
            state.pending |= n.REVEALING
    elif location == n.QUAESTOR:
        player.goods[n.DENARII] += cards * components.card_denarii
    elif location == n.AEDILIS:
        state.picks += cards * components.card_resources
    elif location == n.MERCATOR:
        gain_surplus(player, components, cards * components.card_surplus)
    elif location == n.PROPRAETOR:
        advance(state, components, state.area, cards // components.cards_per_influence)
    elif location == n.ROMA:
        if not components.card_steps_are_free:
            charge(state, tolls(state, components, cards * components.card_steps))
        walk(state, components, cards * components.card_steps)
