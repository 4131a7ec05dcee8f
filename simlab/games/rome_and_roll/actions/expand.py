"""Expand: renovate roads of one region, one at a time. Income comes once all are paid for."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.actions.aids import CANNOT, aid_for, begin
from simlab.games.rome_and_roll.paying import bill_for, can_pay, pay, purse_of
from simlab.games.rome_and_roll.provinces import renovate
from simlab.games.rome_and_roll.sheet import advance
from simlab.games.rome_and_roll.state import Components, State
from simlab.games.rome_and_roll.tasks import push
from simlab.kit import NONE, Moves, kernel, offer, offer_bits

MANY_ROADS = 2


@kernel
def offer_expand(state: State, components: Components, purse: int, moves: Moves) -> None:
    aids = aid_for(state, components, components.expand_worker)
    if (
        aids != CANNOT
        and state.open_roads
        and can_pay(state, components, bill_for(n.STONE, components.road_stone), purse)
    ):
        offer(moves, n.EXPAND, 0, 0, aids)


@kernel
def expand(state: State, components: Components, aids: int) -> None:
    begin(state, n.EXPAND, aids, components.expand_worker)
    state.turn.region = NONE
    push(state, n.CONNECTING, state.turn.seat)
    push(state, n.EXPANDING, state.turn.seat)


@kernel
def next_roads(state: State, components: Components) -> int:
    """The roads that the Expand under way could go on with. The first decides the region."""
    return (
        state.open_roads if state.turn.region == NONE else state.open_roads & components.region[state.turn.region].roads
    )


@kernel
def offer_roads(state: State, components: Components, moves: Moves) -> None:
    if can_pay(state, components, bill_for(n.STONE, components.road_stone), purse_of(state)):
        offer_bits(moves, n.RENOVATE, next_roads(state, components))
    if state.turn.region != NONE:
        offer(moves, n.STOP)


@kernel
def build_road(state: State, components: Components, road: int) -> None:
    turn = state.turn
    turn.region = components.road[road].region
    pay(state, components, bill_for(n.STONE, components.road_stone))
    if renovate(state, components, turn.seat, road) or components.loop_roads_give_legacy:
        turn.steps += 1
        bonus = components.many_roads_legacy if turn.steps == MANY_ROADS else 0
        advance(state, components, turn.seat, n.LEGACY, components.road[road].legacy + bonus)
