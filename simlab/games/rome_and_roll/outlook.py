"""Keeps each sheet's `outlook` up to date. No rule reads it."""

from simlab.games.rome_and_roll.measures import city_points
from simlab.games.rome_and_roll.state import Components, State
from simlab.kit import kernel


@kernel
def note_building(state: State, components: Components, seat: int, number: int) -> None:
    outlook, blueprint = state.sheet[seat].outlook, components.blueprint[number]
    outlook.city = city_points(state, components, seat)
    outlook.production += blueprint.produce_worth
    outlook.best_production = max(outlook.best_production, blueprint.produce_worth)
    outlook.legions += blueprint.legion_worth


@kernel
def review_cities(state: State, components: Components) -> None:
    for seat in range(state.players):
        state.sheet[seat].outlook.city = city_points(state, components, seat)


@kernel
def note_bribe(state: State, components: Components, seat: int, number: int) -> None:
    """Each bribe towards the basic ability counts for its share of it."""
    outlook, loyalty = state.sheet[seat].outlook, state.sheet[seat].loyalty[number]
    advisor = components.character[state.character[seat]].advisor[number]
    outlook.loyalty += 1
    outlook.loyalty_focus += (2 * loyalty - 1) / components.full
    outlook.advisors += advisor.points * (loyalty == components.full)
    outlook.abilities += int(loyalty == components.basic) + int(loyalty == components.advanced)
    outlook.ability_worth += advisor.worth[0] / components.basic * (loyalty <= components.basic)
    outlook.ability_worth += advisor.worth[1] * (loyalty == components.advanced)
