"""What `greedy` looks at: points, stock and prospects here, and half-finished turns in `foresight`."""

import numpy as np

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.feature_names import FEATURES, Features
from simlab.games.nova_roma.followers import end_points
from simlab.games.nova_roma.foresight import TENTH, USES_A_TURN, under_way
from simlab.games.nova_roma.mosaic import goal_at, towards
from simlab.games.nova_roma.purse import lacking, purse_of, size_of
from simlab.games.nova_roma.scoring import leftovers
from simlab.games.nova_roma.state import GOALS_ON_STRIP, NEAR_SLOTS, SEATS, Components, House, State
from simlab.kit import NONE, bits_of, count_bits, kernel

__all__ = ["FEATURES", "features", "progress"]

LAST_TURNS = 3
"""Over this many turns, all that is only good for later fades to nothing."""
FAR = 4
"""A contract that is short of this many items, or a marker this far behind, is out of sight."""
SHARES = np.array([1 / (1 + uncovered) for uncovered in range(8)])
"""How likely a reward token is to pay, by how many squares around it are free. One of the eight is the seat's."""


@kernel
def progress(state: State, components: Components) -> float:
    turns = (state.round_number - 1) * state.players * components.patricians + state.turns_taken
    return turns * components.turn_share


@kernel
def _points(state: State, components: Components, seat: int, found: Features) -> None:
    house, rivals = state.house[seat], 0
    found.sailing, found.contracts = house.points[n.SAILING], house.points[n.CONTRACTS]
    found.zones, found.mosaic = house.points[n.MAJORITIES], house.points[n.MOSAIC]
    found.racing = house.points[n.CHARIOTS] + house.points[n.FINISHES]
    found.follower_points, found.first_player = end_points(components, house), state.claimer == seat
    if state.players > 1 or components.solo_full_scoring:
        goods, influence = leftovers(components, house)
        found.leftovers = goods * components.good_share + influence * components.influence_share
        found.animals = house.points[n.ANIMALS]
    for other in range(SEATS):
        rivals += state.house[other].points[n.MAJORITIES] * (other < max(state.players, 2))
    found.rival_zones = (rivals - house.points[n.MAJORITIES]) * components.rival_share


@kernel
def _stock(components: Components, house: House, life: float, found: Features) -> None:
    has, ones, twos = house.has, 0, 0
    for good in range(n.GOOD_KINDS):
        ones += has[good] >= 1
        twos += has[good] >= 2
    found.wheat, found.wine, found.horses = life * has[n.WHEAT], life * has[n.WINE], life * has[n.HORSE]
    found.materials = life * (has[n.STONE] + has[n.WOOD])
    found.first_goods = life * ones
    found.second_goods = life * twos
    found.coins, found.first_coins = life * has[n.COIN], life * min(has[n.COIN], 2)
    found.influence, found.first_influence = life * has[n.INFLUENCE], life * min(has[n.INFLUENCE], 2)
    artisans = has[n.ARTISAN] + count_bits(house.posted)
    found.artisans, found.first_artisan = life * min(artisans, components.artisans_kept), life * (artisans > 0)
    found.idle_artisans = life * has[n.ARTISAN]


@kernel
def _nearness(state: State, purse: int) -> tuple[int, int]:
    """How near the purse is to the nearest contract of each offer. The last slot counts as an item further."""
    ship = building = FAR
    for slot in range(NEAR_SLOTS):
        further = slot == NEAR_SLOTS - 1
        ship = min(ship, size_of(lacking(state.near_bills[n.SAIL, slot], purse)) + further)
        building = min(building, size_of(lacking(state.near_bills[n.BUILD, slot], purse)) + further)
    return FAR - ship, FAR - building


@kernel
def _boards(state: State, components: Components, seat: int, life: float, found: Features) -> None:
    house, shares, led = state.house[seat], 0.0, 0
    for site in bits_of(house.beside):
        shares += SHARES[state.uncovered[site]]
    found.token_shares, found.blocks = life * shares, life * (components.blocks - house.blocks_left)
    found.voyage = life * TENTH * house.outlook.voyage
    for track in range(components.tracks if state.players == 1 else 0):  # only the bot scores for leads
        led += state.leader[track] == seat
    found.tracks_led = led
    found.race_steps = life * house.has[n.RACE_STEPS]
    found.race_focus = life * TENTH * house.outlook.run
    leader = state.leader[state.favoured]
    found.favoured_lead = leader == seat
    if leader != NONE:
        found.favoured_gap = min(state.house[leader].space[state.favoured] - house.space[state.favoured], FAR)
    found.upcoming_lead = state.upcoming != NONE and state.leader[state.upcoming] == seat


@kernel
def _mosaic(components: Components, house: House, life: float, found: Features) -> None:
    nearness, met = TENTH * house.outlook.goals, TENTH * house.outlook.goals_met
    for place in bits_of(house.stock_goals & ~house.claimed):
        goal, points = goal_at(components, house, place), components.goal_points[place // GOALS_ON_STRIP]
        share = towards(components, house, goal) / goal.count
        nearness += points * share * share
        met += points * (share == 1)
    found.goal_nearness, found.line_nearness = life * nearness, life * TENTH * house.outlook.lines
    found.goals_met, found.tokens = met if house.tokens else 0.0, life * house.tokens
    found.has_token = life * (house.tokens > 0)


@kernel
def _household(components: Components, house: House, life: float, found: Features) -> None:
    uses, best = USES_A_TURN * house.turns_left, 0.0
    for index in range(house.hand_size):
        follower = components.follower[house.hand[index]]
        best = max(best, uses * follower.income + follower.promise)
    found.hand_cards, found.best_in_hand = life * house.hand_size, TENTH * best
    found.follower_income = TENTH * uses * house.outlook.income
    found.follower_promise = life * TENTH * house.outlook.promise
    found.exhausted_followers = count_bits(house.exhausted)
    found.tile_income, found.single_uses = TENTH * uses * house.outlook.tiles, life * TENTH * house.outlook.once
    found.animal_tiles = life * house.has[n.ANIMAL_TILES]


@kernel
def features(state: State, components: Components, seat: int, found: Features) -> None:
    house = state.house[seat]
    life, purse = min(house.turns_left, LAST_TURNS) * (1 / LAST_TURNS), purse_of(house)
    _points(state, components, seat, found)
    _stock(components, house, life, found)
    _boards(state, components, seat, life, found)
    _mosaic(components, house, life, found)
    _household(components, house, life, found)
    ship, building = _nearness(state, purse)
    found.ship_nearness, found.building_nearness = life * ship, life * building
    if count_bits(house.patricians) < components.patricians:
        found.open_lines = count_bits(house.forum_lines & ~state.occupied)
    if state.players == 2:
        found.rival_open_lines = count_bits(state.house[1 - seat].forum_lines & ~state.occupied)
    under_way(state, components, seat, purse, found)
