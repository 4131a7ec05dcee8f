"""The solo opponent. It keeps its ships, markers, blocks and points in the second house."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.hippodrome import move_marker
from simlab.games.nova_roma.offers import take
from simlab.games.nova_roma.sea import next_harbor
from simlab.games.nova_roma.state import GOALS_ON_STRIP, MOSAIC_LINES, STRIPS, Components, State
from simlab.kit import NONE, count_bits, kernel

PLAYER, BOT = range(2)


@kernel
def launch_ships(state: State, components: Components) -> None:
    bot = state.house[BOT]
    for ship in range(components.ships):
        bot.route[ship] = ship % components.routes
        for _ in range(components.route[bot.route[ship]].bot_start):
            next_harbor(state, components, bot, ship)


@kernel
def chase_chariot(state: State, components: Components) -> None:
    if state.house[BOT].space[state.favoured] < components.track[state.favoured].length:
        move_marker(state, components, BOT, state.favoured)


@kernel
def muster(state: State, cells: int) -> None:
    state.blocked += count_bits(cells & state.occupied)
    state.occupied |= cells


@kernel
def clean_up(state: State, components: Components) -> None:
    """The rulings say how many cleanups give the bot a contract and a voyage, and so whether the last one does."""
    bot = state.house[BOT]
    take(state, n.SHIPPING_OFFER, 0)
    contract = take(state, n.BUILDING_OFFER, 0)
    if contract != NONE and state.round_number <= components.solo_bot_contracts:
        bot.points[n.CONTRACTS] += components.contract_points[contract]
    for ship in range(components.ships if state.round_number <= components.solo_ship_moves else 0):
        port = components.route[bot.route[ship]].port
        if bot.harbor[ship] < (port if components.solo_bot_ports else port - 1):
            next_harbor(state, components, bot, ship)


@kernel
def bot_score(state: State, components: Components) -> int:
    points = components.head_start + state.blocked * components.blocked_points
    for source in range(n.RUNNING_SOURCES):
        points += state.house[BOT].points[source]
    for track in range(components.tracks):
        points += components.bot_lead_points * (state.leader[track] == BOT)
    for row in range(STRIPS):
        unclaimed = GOALS_ON_STRIP - count_bits(state.house[PLAYER].claimed & MOSAIC_LINES[row])
        points += components.goal_points[row] * unclaimed
    return points
