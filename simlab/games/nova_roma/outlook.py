"""Keeps each house's `outlook`, and `state.near_bills`, up to date for `features`. No rule reads them."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.mosaic import towards
from simlab.games.nova_roma.purse import PLENTY
from simlab.games.nova_roma.state import (
    GOALS_ON_STRIP,
    LINES,
    MOSAIC_LINES,
    NEAR_SLOTS,
    STRIPS,
    TENTHS,
    Components,
    House,
    State,
)
from simlab.kit import NONE, bits_of, count_bits, kernel

BEYOND_ANYONE = 2 * PLENTY
"""The bill of an empty slot."""


@kernel
def review_goals(components: Components, house: House) -> None:
    """After a tally has changed. Goals for stock change too often to be kept here."""
    nearness, met = 0.0, 0
    for row in range(STRIPS):
        for column in range(GOALS_ON_STRIP if house.strip[row] != NONE else 0):
            goal, place = components.goal[house.strip[row], column], GOALS_ON_STRIP * row + column
            if goal.measure < n.STOCK_KINDS:
                house.stock_goals |= 1 << place
            elif not house.claimed >> place & 1:
                share = towards(components, house, goal) / goal.count
                nearness += components.goal_points[row] * share * share
                met += components.goal_points[row] * (share == 1)
    house.outlook.goals, house.outlook.goals_met = int(TENTHS * nearness), TENTHS * met


@kernel
def review_lines(components: Components, house: House) -> None:
    house.outlook.lines = 0
    for line in range(LINES):
        covered = count_bits(house.claimed & MOSAIC_LINES[line])
        house.outlook.lines += components.line_points[line] * covered * covered * (covered < GOALS_ON_STRIP)


@kernel
def review_estate(components: Components, house: House) -> None:
    house.outlook.tiles = house.outlook.once = 0
    for cell in bits_of(components.estate_cells & ~house.spent_cells):
        if house.tile[cell] != NONE:
            tile = components.tile[house.tile[cell]]
            house.outlook.tiles += tile.worth * (not tile.once)
            house.outlook.once += tile.worth * tile.once


@kernel
def review_followers(components: Components, house: House) -> None:
    house.outlook.income = house.outlook.promise = 0
    for slot in range(house.has[n.FOLLOWERS]):
        house.outlook.income += components.follower[house.row[slot]].income
        house.outlook.promise += components.follower[house.row[slot]].promise


@kernel
def review_ships(components: Components, house: House) -> None:
    house.outlook.voyage = 0
    for ship in range(components.ships):
        house.outlook.voyage += components.route[house.route[ship]].harbor[house.harbor[ship]].promise


@kernel
def note_step(house: House, track: int) -> None:
    house.outlook.run += 2 * house.space[track] - 1  # the sum of the squares of the markers' spaces


@kernel
def review_contracts(state: State, components: Components) -> None:
    for kind in range(n.BUILDING_OFFER + 1):
        for slot in range(NEAR_SLOTS):
            contract = state.offer[kind, slot]
            state.near_bills[kind, slot] = BEYOND_ANYONE if contract == NONE else components.bill[kind, contract]


@kernel
def review_table(state: State, components: Components) -> None:
    """After the setup and each cleanup, in which the solo bot also sails."""
    review_contracts(state, components)
    for side in range(components.sides):
        review_ships(components, state.house[side])


@kernel
def review_all(state: State, components: Components) -> None:
    review_table(state, components)
    for seat in range(state.players):
        review_goals(components, state.house[seat])
        review_estate(components, state.house[seat])
        review_followers(components, state.house[seat])
