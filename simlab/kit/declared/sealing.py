"""Choices that all seats make at once. They are asked in turn, so the earlier answers must be hidden from the later.

While they last, `_before` holds the state as it was before the first answer. The ladder reads that. Any other strategy
is shown a position in which the earlier seats have answered at random.
"""

from typing import Annotated, Any

from simlab.compiler.kernel import kernel
from simlab.compiler.pointers import copy_bytes, place_of, viewer
from simlab.compiler.scratch import blank_maker
from simlab.engine.chance import draw
from simlab.engine.records import MOVES, OVER, Chance, Moves
from simlab.kit.declared.outline import MOST_ANSWERS, Outline
from simlab.kit.declared.pieces import Kernels, kernels_in

FIRST, LATER = 1, 2
"""A question's `at_once`."""
_blank_moves = blank_maker(MOVES)


def _offset(outline: Outline, name: str) -> int:
    return int(dict(outline.state.fields or ())[name][1])


def sealing_kernels(outline: Outline) -> Kernels:
    State = Annotated[Any, outline.state]
    before = _offset(outline, "_before")

    @kernel
    def note_answer(state: State, move: int) -> int:
        if state._before[0] and state._answers < MOST_ANSWERS:
            state._answer[state._answers].seat, state._answer[state._answers].move = state.to_move, move
            state._answers += 1
        return state.to_move

    @kernel
    def seal(state: State, asker: int) -> None:
        """After each move. `asker` made it, if it asked something.

        The last seat's answer may reveal all and then ask it something else. That is sealed only if earlier answers
        led to such a question too.
        """
        next_sealed = 0
        for place in range(state._waiting - 1, -1, -1):
            next_sealed = state.asked[place].at_once if state.asked[place].at_once else next_sealed
        follows = asker == state.to_move and state._waiting > 0 and state.asked[0].at_once == 0
        if next_sealed == LATER or (follows and state._followed):
            state._followed |= follows
            return
        for index in range(state._answers):
            state._answer[index].seat = state._answer[index].move = 0
        state._answers, state._followed = 0, False
        if state._before[0]:
            state._before[:] = 0
        if state._waiting and state.asked[0].at_once == FIRST:
            state.asked[0].at_once = LATER
            copy_bytes(place_of(state) + before, state, before)

    return kernels_in(locals())


def sealed_redeal(outline: Outline, legal_moves: Any, apply: Any, guess: Any) -> Any:
    """`guess` deals the hidden zones and secrets afresh."""
    State = Annotated[Any, outline.state]
    Components = Annotated[Any, outline.components]
    before, log = _offset(outline, "_before"), _offset(outline, "log")
    blank_state, state_at = blank_maker(outline.state), viewer(outline.state)

    @kernel
    def listed(state: State, components: Components, moves: Moves) -> int:
        """A hash of the legal moves."""
        moves.count = found = 0
        legal_moves(state, components, moves)
        for index in range(moves.count):
            found = (found * 1_000_003 + moves.move[index] + 1) % (1 << 40)
        return found

    @kernel
    def answer_again(world: State, state: State, components: Components, seer: int, chance: Chance) -> bool:
        """The seer as it did, and the others at random. Returns whether that leads to the same choice."""
        moves, own = _blank_moves(), 0
        for _ in range(MOST_ANSWERS):
            while own < state._answers and state._answer[own].seat != seer:
                own += 1
            if world.to_move == OVER or not world._before[0]:
                break
            found = listed(world, components, moves)
            if world.to_move == state.to_move and own == state._answers:
                return seer != state.to_move or found == listed(state, components, moves)
            move = moves.move[draw(chance, 0, moves.count)]
            for index in range(moves.count if world.to_move == seer and own < state._answers else 0):
                move = moves.move[index] if moves.move[index] == state._answer[own].move else move
            own += world.to_move == seer and own < state._answers
            apply(world, components, move, chance)
        return False

    @kernel
    def redeal(state: State, components: Components, seer: int, chance: Chance) -> None:
        if state._before[0]:
            guess(state_at(place_of(state) + before), components, seer, chance)
            world = blank_state()
            copy_bytes(world, place_of(state) + before, before)
            copy_bytes(place_of(world) + before, world, before)
            if answer_again(world, state, components, seer, chance):
                copy_bytes(state, world, log)
                return
            for index in range(state._answers):
                state._answer[index].move *= state._answer[index].seat == seer
        guess(state, components, seer, chance)

    return redeal
