"""The kernels of a declared game that need its whole state: turns, questions, dealing, rolling and the log."""

from collections.abc import Callable
from typing import Annotated, Any

from simlab.compiler.kernel import kernel
from simlab.engine.chance import draw
from simlab.engine.records import CAPPED, DEALT, NONE, OFFERED, OVER, ROLLED, TAKEN, Chance
from simlab.kit.declared.outline import CARDS, FACES, LEFT_DIE, TAKEN_DIE, Outline
from simlab.kit.declared.pieces import MOST_COPIES, Kernels, bag_kernels, bag_record, kernels_in
from simlab.kit.declared.rulebook import Zone
from simlab.kit.declared.sealing import FIRST, LATER

DECKS = 0
"""The first source of chance. Dice are the next, or the first in a game with no zones."""
MOST_TIMES = 127


def _dice_source(outline: Outline) -> int:
    return DECKS + bool(outline.fields_of(Zone))


def turn_kernels(outline: Outline, most_rounds: int) -> Kernels:
    """The next question is always the first of `asked`, so that a bot's inputs find it in one place."""
    State = Annotated[Any, outline.state]
    dice, sealed = _dice_source(outline), sum(1 << outline.kinds.index(name) for name in outline.at_once)

    @kernel
    def finish(state: State, ending: int) -> None:
        state._over, state.end = True, ending

    @kernel
    def end_round(state: State) -> None:
        if not state._over and state.round_number == most_rounds:
            finish(state, CAPPED)
        state.round_number += not state._over

    @kernel
    def end_turn(state: State) -> None:
        state.turn = (state.turn + 1) % state.players
        if state.turn == 0:
            end_round(state)

    @kernel
    def put(state: State, place: int, kind: int, seat: int, times: int, optional: bool, about: int) -> None:
        question = state.asked[place]
        question.kind, question.seat, question.times = kind, seat, times
        question.optional, question.about, question.at_once = optional, about, 0

    @kernel
    def shift(state: State, place: int, source: int) -> None:
        old = state.asked[source]
        put(state, place, old.kind, old.seat, old.times, old.optional, old.about)
        state.asked[place].at_once = old.at_once

    @kernel
    def ask(state: State, seat: int, choice: int, times: int = 1, optional: bool = False, about: int = NONE) -> None:
        if times <= 0:
            return
        if state._waiting == len(state.asked) or not 0 <= seat < state.players or abs(about) > MOST_COPIES:
            raise ValueError("there is no such seat to ask, or too many choices are waiting: 4 for each seat may")
        for place in range(state._waiting, state._fresh, -1):
            shift(state, place, place - 1)
        put(state, state._fresh, choice, seat, min(times, MOST_TIMES), optional, about)
        state._waiting += 1
        state._fresh += 1

    @kernel
    def ask_all(state: State, choice: int, times: int = 1, optional: bool = False, about: int = NONE) -> None:
        for step in range(state.players):
            ask(state, (state.turn + step) % state.players, choice, times, optional, about)
            if times > 0 and sealed >> choice & 1:
                state.asked[state._fresh - 1].at_once = LATER if step else FIRST

    @kernel
    def then(state: State, choice: int, about: int = NONE) -> None:
        ask(state, state.turn, choice, 1, False, about)

    @kernel
    def answer(state: State, passed: bool) -> None:
        state.asked[0].times -= 1
        if passed or state.asked[0].times == 0:
            state._waiting -= 1
            for place in range(state._waiting):
                shift(state, place, place + 1)
            put(state, state._waiting, 0, 0, 0, False, 0)

    @kernel
    def settle(state: State) -> None:
        """Find who is to move next."""
        state._fresh, state.about = 0, state.asked[0].about
        state.to_move = OVER if state._over else state.asked[0].seat if state._waiting else state.turn

    @kernel
    def at_the_table(state: State, seat: int) -> int:
        if not 0 <= seat < state.players:
            raise IndexError("there is no such seat. Seats count from 0, and `% self.players` goes round the table")
        return seat

    @kernel
    def roll(state: State, chance: Chance, sides: int) -> int:
        return 1 + draw(chance, dice, sides)

    @kernel
    def note(state: State, card: int, seat: int, event: int) -> None:
        """Only a real game keeps a log, and not one that a bot imagines."""
        if state.log.kept:
            state.log.cards[card, seat, event] = min(state.log.cards[card, seat, event] + 1, MOST_COPIES)

    return kernels_in(locals())


def deal_kernel(outline: Outline, refill: Callable[..., Any], note: Callable[..., Any], by_luck: bool) -> Any:
    """`by_luck` is for a game in which no move takes a card: a ban and a grant then work on the deal."""
    State = Annotated[Any, outline.state]
    Bag = Annotated[Any, bag_record(outline.most(CARDS))]
    any_of, give, add = (bag_kernels(outline.most(CARDS))[name] for name in ("any_of", "give", "add"))
    grants = by_luck and not any(zone.granted for zone in outline.fields_of(Zone).values())

    @kernel
    def for_seat(state: State, chance: Chance, deck: Bag, seat: int) -> int:
        withheld = state.barred[seat] if by_luck else NONE
        aside = 0 if withheld == NONE else deck.copies[withheld]
        for other in range(state.players if grants and state.log.kept and not state.log.begun else 0):
            owed = state.granted[other]
            if owed != NONE and deck.copies[owed] and not state.log.cards[owed, other, DEALT]:
                if other == seat:
                    return owed
                withheld, aside = owed, 1
        if aside == 0 or aside == deck.total:
            return any_of(deck, chance, DECKS)
        add(deck, withheld, -aside)
        card = any_of(deck, chance, DECKS)
        add(deck, withheld, aside)
        return card

    @kernel
    def deal(state: State, chance: Chance, deck: Bag, to: Bag, cards: int = 1) -> int:
        card = NONE
        for _ in range(cards):
            if deck.total == 0:
                refill(state, deck)
                if deck.total == 0:
                    break
            if deck._owner != NONE or to._owner == NONE:
                card = any_of(deck, chance, DECKS)
            else:
                card = for_seat(state, chance, deck, to._owner)
                if by_luck or not state.log.begun:
                    note(state, card, to._owner, TAKEN if state.log.begun else DEALT)
                    note(state, card, to._owner, OFFERED)
            give(deck, card, to)
        return card

    return deal


def pool_kernels(outline: Outline, dice: int, per_player: int, drafted: bool) -> Kernels:
    State = Annotated[Any, outline.state]
    Components = Annotated[Any, outline.components]
    Bag = Annotated[Any, bag_record(outline.most(FACES))]
    source = _dice_source(outline)
    clear, add = (bag_kernels(outline.most(FACES))[name] for name in ("clear", "add"))

    @kernel
    def roll(state: State, components: Components, chance: Chance, pool: Bag) -> None:
        clear(pool)
        for _ in range(dice + per_player * state.players):
            face = draw(chance, source, components.faces_count)
            add(pool, face, 1)
            state.log.dice[face, ROLLED] += 1
            state.log.dice[face, LEFT_DIE] += drafted

    @kernel
    def take(state: State, pool: Bag, face: int) -> None:
        add(pool, face, -1)
        state.log.dice[face, LEFT_DIE] -= 1
        state.log.dice[face, TAKEN_DIE] += 1

    return {"roll": roll, "take": take}
