"""What `greedy` looks at in Rome & Roll.

A turn is many small moves, so a position is often judged in the middle of one. Whatever is on its way (a paid
Blueprint, goods to be received, a die not yet used) has features of its own.
"""

from typing import Annotated, Any

import numpy as np

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.actions import conquer, expand
from simlab.games.rome_and_roll.paying import MATERIALS, amount_in, bill_for, size_of
from simlab.games.rome_and_roll.scoring import track_points
from simlab.games.rome_and_roll.sheet import free_senators, free_soldiers
from simlab.games.rome_and_roll.solo import seneca
from simlab.games.rome_and_roll.state import BILL_BITS, DICE_EACH, HANDFUL, SEATS, Components, Sheet, State
from simlab.kit import NONE, bits_of, count_bits, feature_record, kernel
from simlab.kit.records import Task

FEATURES = feature_record(
    # Points, as they would be scored now.
    *("coins", "buildings", "legacy", "glory", "city", "advisors", "nero", "rival_points"),
    # The sheet.
    *("soldiers", "free_soldiers", "senators", "free_senators", "has_senator", "nero_nearness", "favours"),
    *("wood", "brick", "stone", "fish", "jewellery", "surplus", "fresh_goods", "rival_goods"),
    *("loyalty", "loyalty_focus", "abilities", "ability_worth"),
    # The map.
    *("production", "best_production", "legions", "settlements", "connected", "open_roads"),
    # What the next turn could do with the right die.
    *("can_construct", "can_conquer", "can_expand", "can_trade"),
    # Dice in hand, and what each would allow.
    *("dice", "die_materials", "die_fresh_goods", "die_advisors"),
    *("die_construct", "die_architect", "die_legions", "die_conquer", "die_expand", "die_trade", "die_merchant"),
    # The same for the die in play, before its action.
    *("unused_action", "now_construct", "now_legions", "now_conquer", "now_expand", "now_trade"),
    # An action under way.
    *("planned_building", "planned_points", "planned_bonus", "walked", "more_conquests", "more_roads", "more_legions"),
    *("planned_conquest", "planned_glory", "planned_roads", "planned_legacy", "own_legions"),
    *("coming_production", "coming_advisors"),
)
Features = Annotated[Any, FEATURES]

HANDY = 3
"""Beyond this many of one resource, the rest count as surplus."""
RIVAL_SHARES = np.array([0, 0, 1, 1 / 2, 1 / 3])
"""By player count: what turns a sum over the rivals into their mean."""
SOLO_ROUNDS = 9
LONG_GAME = 12


@kernel
def progress(state: State, components: Components) -> float:
    """Near 1 only in the last round, when nothing but points is worth having."""
    left = count_bits(state.seneca_unseen) // DICE_EACH if state.players == 1 else LONG_GAME
    if state.final_round:
        left = min(left, state.final_round - state.round_number)
    if left == 0:
        return 1.0 - 0.08 * state.sheet[max(state.to_move, 0)].dice_held
    if left == 1:
        return 0.7
    if state.players == 1:
        return 0.7 * (SOLO_ROUNDS - 1 - left) / SOLO_ROUNDS
    return min(0.6, 0.04 * (state.round_number - 1) + 0.4 * state.nero_taken / components.nero_cards)


@kernel
def _points(state: State, components: Components, seat: int, found: Features) -> None:
    sheet, character = state.sheet[seat], components.character[state.character[seat]]
    found.coins = track_points(components, sheet, n.COINS)
    found.buildings = track_points(components, sheet, n.BUILDINGS)
    found.legacy, found.glory = track_points(components, sheet, n.LEGACY), track_points(components, sheet, n.GLORY)
    found.nero = sheet.nero_points
    if state.nero_taken < components.nero_cards:
        card, nearness = components.nero[state.nero_taken], 0.0
        for track in range(n.SCORING_TRACKS):
            nearness += character.nearness[track, sheet.track[track]]
        found.nero += sheet.nero_due * card
        found.nero_nearness = card * nearness


@kernel
def _rivals(state: State, components: Components, seat: int, found: Features) -> None:
    if state.players == 1:
        found.rival_points = seneca.points(state, components)
        return
    points, goods = 0, 2 * count_bits(state.producing & ~state.sheet[seat].buildings)
    for steps in range(1, SEATS):
        sheet = state.sheet[(seat + steps) % SEATS]
        points += sheet.track[n.COINS] + sheet.track[n.LEGACY] + sheet.track[n.GLORY] + sheet.nero_points
        goods += free_soldiers(sheet) + sheet.stock
    share = RIVAL_SHARES[state.players]
    found.rival_points, found.rival_goods = points * share, goods * share


@kernel
def _outlook(sheet: Sheet, found: Features) -> None:
    outlook = sheet.outlook
    found.loyalty, found.loyalty_focus, found.advisors = outlook.loyalty, outlook.loyalty_focus, outlook.advisors
    found.abilities, found.ability_worth, found.city = outlook.abilities, outlook.ability_worth, outlook.city
    found.production, found.best_production = outlook.production, outlook.best_production
    found.legions = outlook.legions


@kernel
def _goods(sheet: Sheet, purse: int, found: Features) -> None:
    found.wood, found.brick = min(amount_in(purse, n.WOOD), HANDY), min(amount_in(purse, n.BRICK), HANDY)
    found.stone, found.fish = min(amount_in(purse, n.STONE), HANDY), min(amount_in(purse, n.FISH), HANDY)
    found.jewellery = amount_in(purse, n.JEWELLERY)
    surplus = 0
    for good in range(n.JEWELLERY):
        surplus += max(amount_in(purse, good) - HANDY, 0)
    found.surplus = surplus
    found.soldiers, found.free_soldiers = sheet.track[n.SOLDIERS], free_soldiers(sheet)
    found.senators, found.free_senators = sheet.track[n.SENATORS], free_senators(sheet)
    found.has_senator, found.favours = free_senators(sheet) > 0, count_bits(sheet.favours)


@kernel
def _map(state: State, components: Components, seat: int, found: Features) -> None:
    sheet = state.sheet[seat]
    for number in bits_of(sheet.buildings & state.producing):
        found.coming_production += components.blueprint[state.building[number].blueprint].produce_worth
    found.settlements, found.connected = count_bits(sheet.settlements), count_bits(sheet.settlements & state.connected)
    found.open_roads = count_bits(state.open_roads)


@kernel
def _fresh_goods(purse: int) -> int:
    return size_of(purse >> n.FISH * BILL_BITS)


@kernel
def _beyond(components: Components, purse: int) -> int:
    """The Blueprints that the purse's own resources cannot pay for."""
    beyond = 0
    for good in range(n.RESOURCES):
        beyond |= components.short[good, min(amount_in(purse, good), HANDFUL), 0]
    return beyond


@kernel
def _affordable(state: State, components: Components, purse: int, architect: bool) -> bool:
    """Whether some Blueprint could be paid for. One Basket or one waived resource counts, not both."""
    one_short = two_short = 0
    for good in range(n.RESOURCES):
        short = components.short[good, min(amount_in(purse, good), HANDFUL)]
        two_short |= short[1] | one_short & short[0]
        one_short |= short[0]
    open_to = state.dealt if architect else state.available
    helped = open_to if amount_in(purse, n.BASKET) else state.available if architect else 0
    return open_to & ~one_short | helped & ~two_short != 0


@kernel
def _most_glory(components: Components, settlements: int) -> int:
    """In any one of them, up to 3."""
    glory = 0
    for rank in range(len(components.glorious)):
        glory += settlements & components.glorious[rank] != 0
    return glory


@kernel
def _conquest(state: State, components: Components, sheet: Sheet, auxiliaries: int) -> int:
    soldiers = free_soldiers(sheet)
    return _most_glory(components, conquer.within_strength(state, components, soldiers + auxiliaries)) * (soldiers > 0)


@kernel
def _roads(state: State, purse: int) -> int:
    """Two stands for any number, as two earn the bonus."""
    unlinked = count_bits(state.conquered & ~state.connected)
    return min(amount_in(purse, n.STONE) + amount_in(purse, n.BASKET), unlinked, 2) * (state.open_roads != 0)


@kernel
def _has_set(components: Components, purse: int) -> bool:
    most = 0
    for good in range(n.JEWELLERY):
        most = max(most, amount_in(purse, good))
    return most + amount_in(purse, n.JEWELLERY) + amount_in(purse, n.BASKET) >= components.trade_set


@kernel
def _legions(state: State, components: Components) -> int:
    return min(count_bits(state.of_kind[n.ARMY]), components.legions_raised)


@kernel
def _dice(state: State, components: Components, sheet: Sheet, purse: int, found: Features) -> None:
    goods = advisors = workers = constructs = architects = roads = sets = jewellery = auxiliaries = 0
    for held in range(sheet.dice_held):
        face = components.face[sheet.dice[held]]
        with_die, architect = purse + face.purse, face.workers & n.ARCHITECT != 0
        goods += face.purse
        workers |= face.workers
        advisors += count_bits(sheet.listens & face.triggers & ~n.ON_TURN)
        if face.workers & (n.BUILDER | n.ARCHITECT):
            affordable = _affordable(state, components, with_die, architect)
            constructs += affordable
            architects += affordable & architect
        if face.workers & components.expand_worker:
            roads = max(roads, _roads(state, with_die))
        sets |= _has_set(components, with_die)
        auxiliaries = face.auxiliaries or auxiliaries
        if face.workers & n.MERCHANT:
            jewellery = amount_in(with_die, n.JEWELLERY)
    found.dice, found.die_advisors = sheet.dice_held, advisors
    found.die_materials, found.die_fresh_goods = size_of(goods & MATERIALS), _fresh_goods(goods)
    found.die_construct, found.die_architect = constructs, architects
    found.die_legions = _legions(state, components) * (workers & n.LEGIONARY != 0)
    if auxiliaries:
        found.die_conquer = _conquest(state, components, sheet, auxiliaries) - found.can_conquer
    found.die_expand, found.die_trade, found.die_merchant = roads, sets, min(jewellery, components.trade_set)


@kernel
def _die_in_play(state: State, components: Components, sheet: Sheet, purse: int, found: Features) -> None:
    turn = state.turn
    found.unused_action = 1
    if turn.workers & (n.BUILDER | n.ARCHITECT):
        found.now_construct = _affordable(state, components, purse, turn.workers & n.ARCHITECT != 0)
    if turn.workers & n.LEGIONARY:
        found.now_legions = _legions(state, components)
    if turn.workers & components.expand_worker:
        found.now_expand = _roads(state, purse)
    found.now_conquer = _conquest(state, components, sheet, turn.auxiliaries)
    found.now_trade = _has_set(components, purse)


@kernel
def _plan(state: State, components: Components, slot: int, found: Features) -> None:
    blueprint = components.blueprint[state.blueprint[slot]]
    found.planned_building += 1
    found.planned_points += blueprint.scoring_worth
    found.planned_bonus += blueprint.instant_worth
    found.favours += blueprint.kind == n.RELIGIOUS and state.favours & ~n.SATURN != 0
    found.production += blueprint.produce_worth
    found.best_production = max(found.best_production, blueprint.produce_worth)
    found.legions += blueprint.legion_worth


@kernel
def _under_way(state: State, components: Components, seat: int, purse: int, found: Features) -> None:
    """Look down the stack, as far as the round's own schedule."""
    turn = state.turn
    for index in range(state.tasks - 1, -1, -1):
        task = state.task[index]
        if task.kind <= n.ENDING_ROUND:
            if task.kind == n.ACTING and task.seat == seat and turn.actions == 0:
                _die_in_play(state, components, state.sheet[seat], purse, found)
            return
        if task.seat != seat:
            continue
        if task.kind == n.RECEIVING:
            found.fresh_goods += task.count
        elif task.kind == n.PICKING_MATERIAL or task.kind == n.STEALING or task.kind == n.RUNNING:
            found.coming_production += task.count
        elif task.kind == n.CHOOSING_PRODUCER:
            found.coming_production += found.best_production
        elif task.kind == n.CLAIMING:
            found.favours += state.favours & ~n.SATURN != 0
        elif task.kind == n.PLACING or task.kind == n.SATURN_PLACING:
            _plan(state, components, task.subject, found)
            found.buildings += (components.juno_buildings - 1) * (task.kind == n.PLACING and turn.aids & n.JUNO != 0)
            found.walked = turn.walked * (task.kind == n.PLACING)
        elif task.kind == n.SATURN_AGAIN:
            found.planned_building += 1
        else:
            _continuing(state, components, task, purse, found)


@kernel
def _continuing(state: State, components: Components, task: Task, purse: int, found: Features) -> None:
    turn, sheet, kind = state.turn, state.sheet[task.seat], task.kind
    if kind == n.CONQUERING:
        glory = _most_glory(components, conquer.targets(state, components, False))
        found.more_conquests = glory * turn.steps
        found.planned_conquest, found.planned_glory = 1 - turn.steps, glory * (1 - turn.steps)
    elif kind == n.EXPANDING and turn.region == NONE:
        found.planned_roads = _roads(state, purse)
        for road in bits_of(state.open_roads):
            found.planned_legacy = max(found.planned_legacy, components.road[road].legacy)
    elif kind == n.EXPANDING:
        found.more_roads = expand.next_roads(state, components) != 0 and turn.steps == 1 and _roads(state, purse) > 0
    elif kind == n.RAISING:
        found.more_legions = min(count_bits(state.of_kind[n.ARMY] & ~turn.touched), task.count)
        found.own_legions = min(count_bits(state.of_kind[n.ARMY] & ~turn.touched & sheet.buildings), task.count)
    elif kind == n.CONNECTING:
        found.coming_production += count_bits(turn.touched & sheet.settlements)
    elif kind == n.FINISHING:
        found.coming_advisors = count_bits(sheet.listens & turn.triggers & ~n.ON_DIE)


@kernel
def _less_one(purse: int) -> int:
    """What an exchange leaves, if it gives up one of the most plentiful resource."""
    most = n.WOOD
    for good in range(n.RESOURCES):
        if amount_in(purse, good) > amount_in(purse, most):
            most = good
    return purse - bill_for(most, min(amount_in(purse, most), 1))


@kernel
def features(state: State, components: Components, seat: int, found: Features) -> None:
    sheet = state.sheet[seat]
    on_die = state.turn.purse if seat == state.turn.seat else 0
    purse, kept = sheet.purse + on_die, sheet.purse + (on_die & MATERIALS)
    found.fresh_goods = _fresh_goods(on_die)
    for _ in range(state.turn.owed if seat == state.turn.seat else 0):
        kept = _less_one(kept)
    _points(state, components, seat, found)
    _rivals(state, components, seat, found)
    _outlook(sheet, found)
    _goods(sheet, kept, found)
    _map(state, components, seat, found)
    found.can_construct = state.available & ~_beyond(components, kept) != 0
    found.can_conquer = _conquest(state, components, sheet, 0)
    found.can_expand, found.can_trade = _roads(state, kept), _has_set(components, kept)
    if sheet.dice_held:
        _dice(state, components, sheet, kept, found)
    _under_way(state, components, seat, purse, found)
