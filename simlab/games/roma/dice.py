"""The action dice."""

from simlab.games.roma import names as n
from simlab.games.roma.state import Components, State, Turn
from simlab.kit import ROLLED, Chance, bits_of, count_bits, draw, kernel


@kernel
def add_die(turn: Turn, face: int) -> None:
    turn.dice[face] += 1
    turn.dice_left += 1
    turn.pips += face + 1
    turn.faces |= 1 << face


@kernel
def faces_without(turn: Turn, face: int) -> int:
    """The faces still showing once one die with `face` is gone."""
    return turn.faces & ~((turn.dice[face] == 1) << face)


@kernel
def remove_die(turn: Turn, face: int) -> None:
    turn.faces = faces_without(turn, face)
    turn.dice[face] -= 1
    turn.dice_left -= 1
    turn.pips -= face + 1


@kernel
def spend(state: State, face: int, use: int) -> None:
    remove_die(state.turn, face)
    state.log.dice[face, use] += 1


@kernel
def note_dice(state: State, event: int) -> None:
    for face in bits_of(state.turn.faces):
        state.log.dice[face, event] += state.turn.dice[face]


@kernel
def clear_dice(state: State, event: int) -> None:
    turn = state.turn
    note_dice(state, event)
    for face in bits_of(turn.faces):
        turn.dice[face] = 0
    turn.faces = turn.dice_left = turn.pips = 0


@kernel
def roll(state: State, components: Components, chance: Chance) -> None:
    turn = state.turn
    may_reroll = components.dice > 1 and (turn.phase == n.ROLLING or components.rulings.repeat_rerolls)
    clear_dice(state, n.REROLLED)
    for _ in range(components.dice):
        face = draw(chance, n.ACTION_DICE + state.to_move, components.discs)
        add_die(turn, face)
        state.log.dice[face, ROLLED] += 1
    turn.phase = n.TRIPLE if may_reroll and count_bits(turn.faces) == 1 else n.ACTING
