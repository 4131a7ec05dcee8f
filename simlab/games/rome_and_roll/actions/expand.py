"""Expand: renovate roads of one region, one at a time. Income comes once all are paid for."""

from simlab.engine.kernels import bits_of, kernel, offer
from simlab.engine.records import Moves
from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.actions.aids import CANNOT, aid_for, begin
from simlab.games.rome_and_roll.paying import bill_for, can_pay, pay, purse_of
from simlab.games.rome_and_roll.provinces import renovate
from simlab.games.rome_and_roll.sheet import advance
from simlab.games.rome_and_roll.state import Components, State
from simlab.games.rome_and_roll.tasks import push, top

MANY_ROADS = 2


@kernel
def _offer_roads(state: State, components: Components, roads: int, aids: int, purse: int, moves: Moves) -> None:
    if can_pay(state, components, bill_for(n.STONE, components.road_stone), purse):
        for road in bits_of(roads):
            offer(moves, n.EXPAND, road, 0, aids)


@kernel
def offer_expand(state: State, components: Components, purse: int, moves: Moves) -> None:
    aids = aid_for(state, components, components.expand_worker)
    if aids != CANNOT:
        _offer_roads(state, components, state.open_roads, aids, purse, moves)


@kernel
def offer_more(state: State, components: Components, moves: Moves) -> None:
    roads = state.open_roads & components.region[state.turn.region].roads
    _offer_roads(state, components, roads, 0, purse_of(state), moves)
    offer(moves, n.STOP)


@kernel
def expand(state: State, components: Components, road: int, aids: int) -> None:
    turn = state.turn
    if top(state).kind == n.ACTING:
        begin(state, n.EXPAND, aids, components.expand_worker)
        turn.region = components.road[road].region
        push(state, n.CONNECTING, turn.seat)
        push(state, n.EXPANDING, turn.seat)
    pay(state, components, bill_for(n.STONE, components.road_stone))
    if renovate(state, components, turn.seat, road) or components.loop_roads_give_legacy:
        turn.steps += 1
        bonus = components.many_roads_legacy if turn.steps == MANY_ROADS else 0
        advance(state, components, turn.seat, n.LEGACY, components.road[road].legacy + bonus)
