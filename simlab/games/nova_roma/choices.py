"""The moves that each task allows, and the tasks that have nothing left to ask."""

from simlab.games.nova_roma import city, drafts, estate, hippodrome, mosaic, sea, turn
from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.actions import contracts, obligation, petition, produce, recruit, trade, upgrade
from simlab.games.nova_roma.state import FORUM, Components, State, Task
from simlab.games.nova_roma.tasks import top
from simlab.kit import Moves, kernel, offer

OPTIONAL = sum(
    1 << kind
    for kind in (
        *(n.BUYING, n.DRINKING, n.CHOOSING_TILE, n.PETITIONING, n.PLAYING, n.VOYAGING),
        *(n.ZONING, n.RACING, n.DRIVING, n.PRODUCING),
    )
)
"""The steps that a player may always skip or cut short."""


@kernel
def _offer_in_forum(state: State, components: Components, task: Task, moves: Moves) -> None:
    kind, house = task.kind, state.house[task.seat]
    if kind == n.ACTING:
        turn.offer_actions(state, components, task.seat, moves)
    elif kind == n.PLACING:
        estate.offer_cells(n.PLACE_PATRICIAN, FORUM & ~state.occupied, moves)
        mosaic.offer_claims(state, components, house, moves)
    elif kind == n.CLOSING:
        offer(moves, n.END_TURN)
        mosaic.offer_claims(state, components, house, moves)
    elif kind == n.CROWNING:
        estate.offer_cells(n.PLACE_EMPEROR, components.emperor_cells[task.subject], moves)
    elif kind == n.BLOCKING:
        estate.offer_cells(n.PLACE_LEGIONNAIRE, FORUM & ~state.occupied, moves)
    else:
        turn.offer_followers(state, components, house, moves)


@kernel
def _offer_at_market(state: State, components: Components, task: Task, moves: Moves) -> None:
    kind, house = task.kind, state.house[task.seat]
    if kind == n.SELLING:
        recruit.offer_hand(house, n.SELL_CARD, moves)
        if task.count == 0:
            offer(moves, n.DONE)
    elif kind == n.BUYING:
        trade.offer_goods(components, house, moves)
    elif kind == n.PICKING_GOODS:
        obligation.offer_picks(state, components, house, moves)
    elif kind == n.DRINKING:
        offer(moves, n.DRINK)
    elif kind == n.CHOOSING_TILE:
        upgrade.offer_tiles(state, components, task.seat, moves)
    elif kind == n.LAYING_TILE:
        estate.offer_cells(n.LAY_TILE, components.estate_cells, moves)
    elif kind == n.PETITIONING:
        petition.offer_petitions(state, components, task.seat, task.count, moves)
    elif kind == n.DRAWING:
        recruit.offer_draws(state, components, task.seat, moves)
    elif kind == n.PLAYING:
        recruit.offer_plays(state, components, task.seat, task.subject, moves)
    else:
        recruit.offer_hand(house, n.DISCARD, moves)


@kernel
def _offer_on_boards(state: State, components: Components, task: Task, moves: Moves) -> None:
    kind, house = task.kind, state.house[task.seat]
    if kind == n.CONTRACTING:
        contracts.offer_contracts(state, components, house, moves)
        if components.empty_action_triggers and not state.turn.petitioned:
            offer(moves, n.DONE)
    elif kind == n.VOYAGING:
        sea.offer_legs(components, house, task.count, moves)
    elif kind == n.ZONING:
        city.offer_zones(state, components, task.seat, task.subject, task.count, moves)
    elif kind == n.SITING:
        city.offer_sites(state, components, task.subject, task.count, moves)
    elif kind == n.RACING or kind == n.DRIVING:
        hippodrome.offer_steps(components, house, obligation.spare_horses(state, components, house), moves)
    elif kind == n.AT_WHEEL:
        offer(moves, n.TAKE_TOKEN)
        offer(moves, n.TAKE_INFLUENCE)
    elif kind == n.PRODUCING:
        produce.offer_work(state, components, house, moves)
    elif kind == n.POSTING:
        estate.offer_cells(n.POST, produce.paid_cells(state, components, house, task.subject), moves)
    else:
        obligation.offer_tile_use(state, components, house, task.subject, moves)


@kernel
def _offer_in_draft(state: State, components: Components, task: Task, moves: Moves) -> None:
    if task.kind == n.DRAFTING_STRIP:
        drafts.offer_strips(state, components, task.seat, moves)
    elif task.kind == n.DRAFTING_CARD:
        for index in range(state.packet_size[task.subject]):
            offer(moves, n.DRAFT_CARD, state.packet[task.subject, index])
    else:
        recruit.offer_hand(state.house[task.seat], n.RETURN_CARD, moves)


@kernel
def legal_moves(state: State, components: Components, moves: Moves) -> None:
    task = top(state)
    if task.kind == n.FORCED:
        offer(moves, task.subject)
    elif task.kind < n.SELLING:
        _offer_in_forum(state, components, task, moves)
    elif task.kind < n.CONTRACTING:
        _offer_at_market(state, components, task, moves)
    elif task.kind < n.DRAFTING_STRIP:
        _offer_on_boards(state, components, task, moves)
    else:
        _offer_in_draft(state, components, task, moves)
    if OPTIONAL >> task.kind & 1 or moves.count == 0:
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
