"""Propraetor: half of an area card, then one more resource or influence from cards."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.cards import note, playing_uses_up
from simlab.games.ave_roma.fees import funds, half_at, offer_picks
from simlab.games.ave_roma.gains import gain_resources
from simlab.games.ave_roma.influence import advance, landing
from simlab.games.ave_roma.paying import purse_of
from simlab.games.ave_roma.state import MAX_INFLUENCE, Components, State
from simlab.kit import USED, Moves, bits_of, kernel, offer


@kernel
def _leaves_fee(state: State, components: Components, icons: int, picks: int) -> bool:
    player = state.player[state.to_move]
    if player.goods[n.DENARII] >= state.fee:
        return True
    return funds(state, components, state.area, purse_of(player) + icons, picks, components.resource_limit) >= state.fee


@kernel
def offer_halves(state: State, components: Components, moves: Moves) -> None:
    for half in range(2):
        if _leaves_fee(state, components, half_at(state, components, state.area, half), state.picks + 1):
            offer(moves, n.HALF, half)


@kernel
def take_half(state: State, components: Components, half: int) -> None:
    state.pending ^= n.CHOOSING_HALF | n.CHOOSING_THIRD
    gain_resources(state, components, half_at(state, components, state.area, half))


@kernel
def _sort_of(state: State, components: Components, deck: int, card: int) -> int:
    """A bit for the card's amount of influence and, where playing it loses its symbol, for that symbol."""
    printed = components.card[deck, card]
    loses_symbol = playing_uses_up(components) and state.player[state.to_move].unspent[deck] >> card & 1
    return 1 << printed.influence + ((printed.symbol + 1) * (MAX_INFLUENCE + 1) if loses_symbol else 0)


@kernel
def _offer_cards(state: State, components: Components, moves: Moves) -> None:
    """One card of each sort, if the cards together could take the marker any higher."""
    player, offered = state.player[state.to_move], 0
    reached = landing(state, components, state.area, state.pledged)
    if landing(state, components, state.area, state.pledged + player.influence_held) == reached:
        return
    for deck in range(n.PATRON):
        for card in bits_of(player.unplayed[deck]):
            sort = _sort_of(state, components, deck, card)
            if not offered & sort:
                offered |= sort
                offer(moves, n.PLEDGE, deck, card)


@kernel
def offer_third(state: State, components: Components, moves: Moves) -> None:
    offer_picks(state, components, moves)
    if moves.count == 0:
        offer(moves, n.ADVANCE)
    if _leaves_fee(state, components, 0, state.picks):
        _offer_cards(state, components, moves)


@kernel
def offer_pledges(state: State, components: Components, moves: Moves) -> None:
    if landing(state, components, state.area, state.pledged) > state.player[state.to_move].marker[state.area]:
        offer(moves, n.ADVANCE)
    _offer_cards(state, components, moves)


@kernel
def pledge(state: State, components: Components, deck: int, card: int) -> None:
    player, influence = state.player[state.to_move], components.card[deck, card].influence
    player.unplayed[deck] &= ~(1 << card)
    player.influence_held -= influence
    state.pledged += influence
    state.pending = state.pending & ~n.CHOOSING_THIRD | n.PLEDGING
    note(state, deck, card, USED)


@kernel
def move_marker(state: State, components: Components) -> None:
    advance(state, components, state.area, state.pledged)
    state.pledged = 0
    state.pending &= ~(n.CHOOSING_THIRD | n.PLEDGING)
