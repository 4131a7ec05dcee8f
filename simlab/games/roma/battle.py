"""Battles, and the other ways to take a card off the opponent's side."""

from simlab.games.roma import dice, sides
from simlab.games.roma import names as n
from simlab.games.roma.state import FIRST_BATTLE_FACE, Components, State
from simlab.kit import NONE, ROLLED, Chance, count_bits, draw, kernel, piles


@kernel
def _guards(state: State, target: int) -> int:
    return state.side[1 - state.to_move].discs_with[n.TURRIS] & ~(1 << target)


@kernel
def defence(state: State, components: Components, target: int) -> int:
    guards = count_bits(_guards(state, target))
    bonus = components.amounts.turris * (guards if components.rulings.turris_stacks else min(guards, 1))
    return components.card[state.side[1 - state.to_move].card[target]].defence + bonus - state.turn.weakened


@kernel
def weaken(state: State, components: Components) -> None:
    earlier = state.turn.weakened if components.rulings.essedum_stacks else 0
    state.turn.weakened = earlier + components.amounts.essedum


@kernel
def destroy(state: State, components: Components, target: int) -> None:
    sides.discard_from(state, components, 1 - state.to_move, target)
    state.log.counters[1 - state.to_move, n.CARDS_LOST] += 1


@kernel
def send_home(state: State, components: Components, target: int) -> None:
    rival = 1 - state.to_move
    card = sides.pick_up(state, components, rival, target)
    sides.to_hand(state, components, rival, card)
    piles.add(state.side[rival].shown, card)
    state.log.counters[rival, n.CARDS_LOST] += 1


@kernel
def _strike(state: State, components: Components, added: int) -> None:
    """`turn.target` becomes NONE once it has fallen."""
    turn = state.turn
    if turn.target != NONE and turn.battle_roll + added >= defence(state, components, turn.target):
        destroy(state, components, turn.target)
        turn.target = NONE


@kernel
def finish(state: State) -> None:
    won = state.turn.target == NONE
    state.log.dice[FIRST_BATTLE_FACE + state.turn.battle_roll - 1, n.WON if won else n.LOST] += 1
    state.log.counters[state.to_move, n.BATTLES] += 1
    state.log.counters[state.to_move, n.BATTLES_WON] += won
    state.turn.phase = n.ACTING


@kernel
def attack(state: State, target: int, may_boost: bool) -> None:
    state.turn.phase, state.turn.target, state.turn.may_boost = n.FIGHTING, target, may_boost


@kernel
def fight(state: State, components: Components, chance: Chance) -> None:
    face = draw(chance, n.BATTLE_DIE, components.battle_sides)
    state.log.dice[FIRST_BATTLE_FACE + face, ROLLED] += 1
    sides.note_used(state, 1 - state.to_move, _guards(state, state.turn.target))
    state.turn.battle_roll = face + 1
    _strike(state, components, 0)
    if state.turn.may_boost and state.turn.dice_left:
        state.turn.phase = n.BOOSTING
    else:
        finish(state)


@kernel
def boost(state: State, components: Components, face: int) -> None:
    dice.spend(state, face, n.FOR_BOOST)
    _strike(state, components, face + 1)
    finish(state)
