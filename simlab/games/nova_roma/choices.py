"""The moves that each task allows, and the tasks that have nothing left to ask."""

from simlab.games.nova_roma import city, drafts, hippodrome, mosaic, sea, turn
from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.actions import contracts, obligation, petition, produce, recruit, trade, upgrade
from simlab.games.nova_roma.state import Components, House, State
from simlab.games.nova_roma.tasks import top
from simlab.kit import Moves, kernel, offer, offer_bits
from simlab.kit.moves import Offers, offerer
from simlab.kit.records import Task


@kernel
def _offer_steps(state: State, components: Components, house: House, moves: Moves) -> None:
    hippodrome.offer_steps(components, house, obligation.spare_horses(state, components, house), moves)


OFFERS: Offers = {
    n.PLACING: (turn.offer_free_cells, mosaic.offer_claims),
    n.ACTING: turn.offer_actions,
    n.CLOSING: (n.END_TURN, mosaic.offer_claims),
    n.PREPARING: turn.offer_followers,
    n.FOLLOWING_UP: turn.offer_followers,
    n.CROWNING: lambda components, task, moves: offer_bits(
        moves, n.PLACE_EMPEROR, components.emperor_cells[task.subject]
    ),
    n.BLOCKING: turn.offer_free_cells,
    n.SELLING: trade.offer_cards,
    n.BUYING: (trade.offer_goods, n.DONE),
    n.PICKING_GOODS: obligation.offer_picks,
    n.DRINKING: (n.DRINK, n.DONE),
    n.CHOOSING_TILE: (upgrade.offer_tiles, n.DONE),
    n.LAYING_TILE: lambda components, moves: offer_bits(moves, n.LAY_TILE, components.estate_cells),
    n.PETITIONING: (petition.offer_petitions, n.DONE),
    n.DRAWING: recruit.offer_draws,
    n.PLAYING: (recruit.offer_plays, n.DONE),
    n.DISCARDING: lambda house, moves: recruit.offer_hand(house, n.DISCARD, moves),
    n.CONTRACTING: contracts.offer_contracts,
    n.VOYAGING: (sea.offer_legs, n.DONE),
    n.ZONING: (city.offer_zones, n.DONE),
    n.SITING: city.offer_sites,
    n.RACING: (_offer_steps, n.DONE),
    n.DRIVING: (_offer_steps, n.DONE),
    n.AT_WHEEL: (n.TAKE_TOKEN, n.TAKE_INFLUENCE),
    n.PRODUCING: (produce.offer_work, n.DONE),
    n.POSTING: lambda state, components, house, task, moves: offer_bits(
        moves, n.POST, produce.paid_cells(state, components, house, task.subject)
    ),
    n.USING_TILE: obligation.offer_tile_use,
    n.DRAFTING_STRIP: drafts.offer_strips,
    n.DRAFTING_CARD: drafts.offer_packet,
    n.RETURNING_CARDS: lambda house, moves: recruit.offer_hand(house, n.RETURN_CARD, moves),
    n.FORCED: lambda task, moves: offer(moves, task.subject),
}
_offer = offerer(OFFERS, State, Components)


@kernel
def legal_moves(state: State, components: Components, moves: Moves) -> None:
    _offer(top(state).kind, state, components, moves)
    if moves.count == 0:
        offer(moves, n.DONE)


@kernel
def is_idle(state: State, components: Components, task: Task) -> bool:
    kind, house = task.kind, state.house[task.seat]
    if kind == n.ACTING:
        return state.turn.pending == 0
    if kind == n.PREPARING or kind == n.FOLLOWING_UP:
        return turn.useful_followers(state, components, house) == 0
    if kind == n.SELLING:
        return house.hand_size + task.count < 2
    if kind == n.BUYING:
        return house.has[n.COIN] == 0
    if kind == n.DRINKING:
        return house.has[n.WINE] == 0
    if kind == n.DRIVING:
        return house.has[n.ARTISAN] == 0
    if kind == n.DISCARDING:
        return house.hand_size <= components.hand_limit
    return kind == n.RETURNING_CARDS and house.hand_size <= components.start_hand
