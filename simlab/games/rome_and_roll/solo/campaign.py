"""Seneca in the provinces. Regions are numbered in his order, and only those where he can act are ranked."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.provinces import renovate, take_settlement
from simlab.games.rome_and_roll.state import Components, State
from simlab.games.rome_and_roll.tasks import count_down, pop, push, top
from simlab.kit import NONE, Moves, bits_of, count_bits, kernel, lowest_bit, offer_bits

WORST = 1 << 30
RANK_STEP = 64


@kernel
def _weakest(state: State, components: Components, region: int) -> int:
    """Among equals the first listed, which is the first clockwise from the top left."""
    weakest, least = NONE, WORST
    for settlement in bits_of(state.frontier & components.region[region].settlements):
        if components.settlement[settlement].strength < least:
            weakest, least = settlement, components.settlement[settlement].strength
    return weakest


@kernel
def conquer(state: State, components: Components, times: int) -> bool:
    """Whether he could."""
    chosen, fewest = NONE, WORST
    for region in range(components.regions):
        settlements = components.region[region].settlements
        if state.frontier & settlements and count_bits(state.conquered & settlements) < fewest:
            chosen, fewest = region, count_bits(state.conquered & settlements)
    if chosen == NONE:
        return False
    for _ in range(times):
        if state.frontier & components.region[chosen].settlements:
            take_settlement(state, components, n.SENECA, _weakest(state, components, chosen))
    return True


@kernel
def _links_his_own(state: State, components: Components, road: int) -> bool:
    return components.road[road].ends & ~state.connected & state.sheet[n.SENECA].settlements != 0


@kernel
def _best_roads(state: State, components: Components, region: int) -> int:
    """Nearest Rome, then least Legacy, then to his own settlement."""
    best, roads = WORST, 0
    for road in bits_of(state.open_roads & components.region[region].roads):
        rank = components.road[road].distance * RANK_STEP + components.road[road].legacy
        rank = 2 * rank + int(not _links_his_own(state, components, road))
        if rank < best:
            best, roads = rank, 0
        if rank == best:
            roads |= 1 << road
    return roads


@kernel
def expand(state: State, components: Components, times: int) -> bool:
    """Whether he can. The region has the fewest roads, and if possible his own settlement at the road's end."""
    chosen, best = NONE, WORST
    for region in range(components.regions):
        roads = _best_roads(state, components, region)
        if roads:
            rank = 2 * count_bits(state.renovated & components.region[region].roads)
            rank += int(not _links_his_own(state, components, lowest_bit(roads)))
            if rank < best:
                chosen, best = region, rank
    if chosen != NONE:
        state.turn.touched = 0
        push(state, n.CONNECTING, 0)
        push(state, n.SENECA_PAVING, 0, chosen, times)
    return chosen != NONE


@kernel
def offer_roads(state: State, components: Components, moves: Moves) -> None:
    offer_bits(moves, n.SENECA_PAVES, _best_roads(state, components, top(state).subject))


@kernel
def pave(state: State, components: Components, road: int) -> None:
    renovate(state, components, n.SENECA, road)
    if state.open_roads & components.region[top(state).subject].roads:
        count_down(state)
    else:
        pop(state)


@kernel
def take_head_start(state: State, components: Components) -> None:
    for region in range(components.regions):
        if components.region[region].seneca_starts:
            for road in bits_of(components.settlement[n.ROME].roads & components.region[region].roads):
                settlement = lowest_bit(components.road[road].ends & ~(1 << n.ROME))
                if not state.conquered >> settlement & 1:
                    take_settlement(state, components, n.SENECA, settlement)
                    renovate(state, components, n.SENECA, road)
                    break
    state.turn.touched = 0
