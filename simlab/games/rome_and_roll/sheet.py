"""A character sheet's tracks, and the Nero cards that their blue boxes earn."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.state import Components, Sheet, State
from simlab.games.rome_and_roll.tasks import clockwise
from simlab.kit import bits_of, kernel


@kernel
def advance(state: State, components: Components, seat: int, track: int, boxes: int) -> None:
    sheet, character = state.sheet[seat], components.character[state.character[seat]]
    before = sheet.track[track]
    sheet.track[track] = min(before + boxes, character.most[track])
    if before < character.nero_box[track] <= sheet.track[track]:
        sheet.nero_due += 1
        state.nero_due += 1


@kernel
def free_soldiers(sheet: Sheet) -> int:
    return sheet.track[n.SOLDIERS] - sheet.garrisoned


@kernel
def free_senators(sheet: Sheet) -> int:
    return sheet.track[n.SENATORS] - sheet.deployed


@kernel
def take_nero_card(state: State, components: Components, seat: int) -> None:
    """The last card sets the final round. A claim on an empty deck lapses."""
    if state.nero_taken < components.nero_cards:
        state.sheet[seat].nero_points += components.nero[state.nero_taken]
        state.nero_taken += 1
        if state.nero_taken == components.nero_cards:
            state.final_round = state.round_number + 1


@kernel
def claim_nero_cards(state: State, components: Components) -> None:
    """Blue boxes marked during one action are settled clockwise from the player who took it."""
    for steps in range(state.sides):
        seat = clockwise(state, state.turn.seat, steps)
        while state.sheet[seat].nero_due:
            state.sheet[seat].nero_due -= 1
            state.nero_due -= 1
            take_nero_card(state, components, seat)


@kernel
def occupied_slots(state: State) -> int:
    """The Blueprints that have a Foreman on them, whoever's it is."""
    return state.sheet[0].foreman | state.sheet[1].foreman | state.sheet[2].foreman | state.sheet[3].foreman


@kernel
def move_foreman(state: State, seat: int, slot: int) -> None:
    """Any other Foreman there goes home."""
    for other in range(len(state.sheet)):
        state.sheet[other].foreman &= ~(1 << slot)
    state.sheet[seat].foreman = 1 << slot
    state.available = state.dealt
    for occupied in bits_of(occupied_slots(state)):
        state.available &= ~(1 << state.blueprint[occupied])
