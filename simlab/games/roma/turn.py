"""A turn: pay for empty discs, roll, then act until the player stops."""

from simlab.games.roma import battle, dice, drawing, points, sides
from simlab.games.roma import names as n
from simlab.games.roma.state import Components, State
from simlab.kit import CAPPED, OVER, Moves, bits_of, kernel, offer


@kernel
def pay_upkeep(state: State, components: Components) -> None:
    side = state.side[state.to_move]
    lost = min(components.amounts.empty_disc * sides.empty_discs(components, side), side.points)
    points.credit(side, n.FROM_EMPTY_DISCS, -lost)
    state.stockpile += lost
    state.log.counters[state.to_move, n.TURNS] += 1
    state.turn.phase = n.ROLLING
    points.end_if_decided(state)


@kernel
def offer_money_and_cards(state: State, moves: Moves) -> None:
    for face in bits_of(state.turn.faces):
        offer(moves, n.TAKE_MONEY, face)
        if drawing.any_card_left(state):
            offer(moves, n.TAKE_CARDS, face)


@kernel
def take_money(state: State, face: int) -> None:
    dice.spend(state, face, n.FOR_MONEY)
    state.side[state.to_move].money += face + 1
    state.log.counters[state.to_move, n.MONEY_TAKEN] += face + 1


@kernel
def take_cards(state: State, face: int) -> None:
    dice.spend(state, face, n.FOR_CARDS)
    state.turn.phase, state.turn.to_draw = n.DRAWING, face + 1


@kernel
def go_on(state: State) -> None:
    """The seat declines to roll again, to add a die to a battle or to lay more."""
    if state.turn.phase == n.BOOSTING:
        battle.finish(state)
    state.turn.phase = n.ACTING


@kernel
def end_turn(state: State, components: Components) -> None:
    dice.clear_dice(state, n.UNUSED)
    state.side[state.to_move].blocked = state.turn.weakened = 0
    state.turn.phase = n.UPKEEP
    if state.to_move == 0:
        state.to_move = 1
    elif state.round_number == components.round_cap:
        state.to_move, state.end = OVER, CAPPED
    else:
        state.to_move = 0
        state.round_number += 1
