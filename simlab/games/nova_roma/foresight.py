"""Features for the rest of a turn, so that `greedy` can weigh a move whose point comes several moves later."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.actions.contracts import payable, with_followers
from simlab.games.nova_roma.actions.recruit import surcharge
from simlab.games.nova_roma.feature_names import Features
from simlab.games.nova_roma.followers import ready
from simlab.games.nova_roma.purse import GOODS_LANES, lacking, size_of
from simlab.games.nova_roma.state import LANE, SIDE, TENTHS, Components, House, State
from simlab.games.nova_roma.turn import line_power
from simlab.kit import NONE, bits_of, count_bits, kernel, lowest_bit
from simlab.kit.records import Task

TENTH = 1 / TENTHS
GOODS_OF_A_PLACEMENT = 2
USUAL_POWER_WITH_EMPEROR = 2
USES_A_TURN = 0.2
"""How often a Follower's action comes up, or an Artisan is placed on a given tile."""


@kernel
def _contract(
    state: State, components: Components, action: int, power: int, purse: int, supply: int, found: Features
) -> None:
    """The best contract within reach, if `supply` more Goods of any kind will pay for it."""
    best, least = NONE, supply + 1
    for slot in range(components.reach[power]):
        contract = state.offer[action, slot]
        if contract != NONE:
            lack = lacking(components.bill[action, contract], purse)
            short = size_of(lack) if lack <= GOODS_LANES else supply + 1
            richer = best != NONE and components.contract_points[contract] > components.contract_points[best]
            if short < least or (short == least and action == n.BUILD and richer):
                best, least = contract, short
    if best == NONE:
        found.coming_coins += components.forfeit_coins
        return
    found.goods_to_find += least
    found.contract_in_doubt += least > 0
    if action == n.SAIL:
        found.coming_shipment += 1
        found.coming_sails += power
    else:
        found.coming_building += 1
        found.coming_points += components.contract_points[best]
        found.coming_blocks += components.outline[best].squares
        found.coming_zones += power


@kernel
def _steps(components: Components, house: House, steps: int) -> int:
    free = 0
    for track in range(components.tracks):
        free += components.track[track].free_run[house.space[track]]
    return min(steps, free + 2 * house.has[n.HORSE])


@kernel
def _work(components: Components, house: House, power: int, found: Features) -> int:
    """Returns the Goods that it should bring."""
    placements = min(power, house.has[n.ARTISAN])
    hires = min(power - placements, house.has[n.WHEAT] if components.hire_wheat else power)
    if hires and power - placements > 1:
        hires, placements = 1, placements + 1
    found.coming_placements += placements
    found.coming_hires += hires
    return GOODS_OF_A_PLACEMENT * placements


@kernel
def _play(components: Components, house: House, coins: int, found: Features) -> None:
    influence = surcharge(components, house)
    if house.has[n.COIN] + found.coming_coins >= coins and house.has[n.INFLUENCE] + found.coming_influence >= influence:
        found.coming_play += 1
        found.coming_coins -= coins
        found.coming_influence -= influence


@kernel
def _petition(state: State, components: Components, house: House, power: int, purse: int, found: Features) -> None:
    paid = min(power, house.has[n.INFLUENCE] + int(found.coming_influence))
    if paid > 0:
        found.coming_petition, found.coming_petition_power = 1, paid
        slots = payable(state, components, n.SAIL, paid, purse) | payable(state, components, n.BUILD, paid, purse)
        found.coming_petition_contract = slots != 0


@kernel
def _action(
    state: State,
    components: Components,
    house: House,
    action: int,
    power: int,
    purse: int,
    supply: int,
    found: Features,
) -> int:
    """An action whose steps have not begun. Returns the Goods that it should bring."""
    if ready(state, house, action):
        found.coming_followers += count_bits(ready(state, house, action))
        power, purse, _, _ = with_followers(state, components, house, action, power, purse)
    if action <= n.BUILD:
        _contract(state, components, action, power, purse, supply, found)
    elif action == n.TRADE:
        found.coming_coins += power
        found.coming_market = min(house.has[n.COIN] + power, 4)
        return house.has[n.COIN] + power
    elif action == n.UPGRADE:
        found.coming_influence += power
        found.coming_tile += 1
    elif action == n.RECRUIT:
        found.coming_cards += power
        _play(components, house, components.play_price[power], found)
    elif action == n.RACE:
        found.coming_steps += _steps(components, house, power)
    elif action == n.PRODUCE:
        return _work(components, house, power, found)
    else:
        _petition(state, components, house, power, purse, found)
    return 0


@kernel
def _tile(components: Components, house: House, number: int, found: Features) -> None:
    """A tile that is paid for counts as laid on an empty cell."""
    tile = components.tile[number]
    if tile.once:
        found.single_uses += tile.worth * TENTH * (house.turns_left > 1)
    elif house.outlook.tiles:
        found.tile_income *= 1 + tile.worth / house.outlook.tiles
    else:
        found.tile_income = tile.worth * TENTH * USES_A_TURN * house.turns_left
    animals = min(house.animals + tile.animals, len(components.animal_points) - 1)
    found.animals += components.animal_points[animals] - house.points[n.ANIMALS]
    found.animal_tiles += tile.animals > 0 and house.turns_left > 1
    found.goal_nearness += house.turns_left > 1


@kernel
def _step(state: State, components: Components, house: House, task: Task, purse: int, found: Features) -> int:
    """A step of an action that is under way. Returns the Goods that it should bring."""
    kind, count = task.kind, task.count
    if kind == n.BUYING:
        return house.has[n.COIN]
    if kind == n.PRODUCING:
        return _work(components, house, count, found)
    if kind == n.PICKING_GOODS:
        found.coming_goods += count
        return count
    if kind == n.POSTING:
        found.coming_placements += count
        found.coming_coins -= count * components.placement_coins
        return GOODS_OF_A_PLACEMENT * count
    if kind == n.SELLING:
        found.coming_coins += count / 2
    elif kind == n.CHOOSING_TILE:
        found.coming_tile += 1
    elif kind == n.LAYING_TILE:
        _tile(components, house, task.subject, found)
    elif kind == n.DRAWING:
        found.coming_cards += count
    elif kind == n.PLAYING and (house.hand_size or found.coming_cards):
        _play(components, house, task.subject, found)
    elif kind == n.RACING:
        found.coming_steps += _steps(components, house, count)
    elif kind == n.VOYAGING:
        found.coming_sails += count
    elif kind == n.ZONING:
        found.coming_blocks += components.outline[task.subject].squares
    elif kind == n.CONTRACTING:
        _contract(state, components, task.subject, count, purse | (state.turn.waived << LANE * n.ARTISAN), 0, found)
    elif kind == n.PETITIONING:
        _petition(state, components, house, count, purse, found)
    elif kind == n.AT_WHEEL:
        found.tokens += house.turns_left > 1
    elif kind == n.USING_TILE:
        found.coming_conversion += components.tile[house.tile[task.subject]].worth * TENTH
    return 0


@kernel
def under_way(state: State, components: Components, seat: int, purse: int, found: Features) -> None:
    """Down the stack, so that what comes first can pay for what comes later."""
    house, supply = state.house[seat], 0
    for index in range(state.tasks - 1, -1, -1):
        task = state.task[index]
        if task.seat != seat or task.kind == n.CLOSING:
            continue
        if task.kind == n.ACTING:
            # Sail and Build have the lowest numbers, and go last.
            for action in bits_of(state.turn.pending & -1 << n.TRADE):
                power = line_power(state, house, action)
                supply += _action(state, components, house, action, power, purse, supply, found)
            for action in bits_of(state.turn.pending & ~(-1 << n.TRADE)):
                _action(state, components, house, action, line_power(state, house, action), purse, supply, found)
        elif task.kind == n.STARTING_ACTION:
            supply += _action(state, components, house, task.subject, state.turn.power, purse, supply, found)
        elif task.kind == n.PLACING:
            found.turn_to_come = 1
        else:
            supply += _step(state, components, house, task, purse, found)
    if state.occupied == state.emperor != 0:
        # The Emperor's placer goes first, and can count on one of his lines.
        cell = lowest_bit(state.emperor)
        for action in (state.action_at[cell // SIDE], state.action_at[SIDE + cell % SIDE]):
            _action(state, components, house, action, USUAL_POWER_WITH_EMPEROR, purse, 0, found)
