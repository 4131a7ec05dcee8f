"""What the bots are told of Rome & Roll's numbers."""

from typing import Any

from simlab.games.rome_and_roll import city
from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.config import declare
from simlab.games.rome_and_roll.paying import amount_in
from simlab.games.rome_and_roll.state import FIRST_ADVISOR, MAX_FACES, Components, State
from simlab.kit import Setup, bits_of, kernel, load_board, unpack
from simlab.kit.inputs import FEW, SEAT, Argument, Aspect, Bits, Component, Input, Inputs, Notes, Sort, note, up_to


def _faces(setup: Setup) -> list[Any]:
    dice = (declare.faces(setup.config, colour) for colour in n.COLOURS)
    return [face for faces in dice for face in faces + [None] * (MAX_FACES - len(faces))]


FACE, ADVISOR = Component("dice", _faces), Component("advisors")
BLUEPRINT = Component("blueprints", lambda setup: declare.blueprints(setup.config))
REGION = Component("regions", lambda setup: declare.regions(setup.config))
ROAD = Component("roads", lambda setup: declare.on_side(setup.config, "roads", setup.players))
SETTLEMENT = Component(
    "settlements", lambda setup: [None, *declare.on_side(setup.config, "settlements", setup.players)]
)
GOOD, GODS = Sort(len(n.GOODS)), Sort(len(n.GODS) + 1)
MOST_LOYALTY, MOST_ON_A_DIE, TASKS = 7, 4, n.FINISHING + 1
TASK, DIE, ON_DIE, LOYALTY, BUILDING, AID, BRIBED, NEIGHBOUR, BONUS, RUN, UNDER_WAY = range(11)
_IN_SLOT = Argument(0, BLUEPRINT, "blueprint")

INPUTS = Inputs(
    [
        Input("sheet.track"),
        Input("sheet.stored sheet.garrisoned sheet.deployed nero_taken final_round thresholds_met seals", FEW),
        Input("turn.auxiliaries turn.strength turn.actions", FEW),
        Input("sheet.favours favours turn.workers", Bits(GODS)),
        Input("turn.favour_used", up_to(1)),
        Input("sheet.settlements conquered", Bits(SETTLEMENT)),
        Input("renovated", Bits(ROAD)),
        Input("dealt available", Bits(BLUEPRINT)),
        Input("proconsul", SEAT),
    ],
    by_seat=["sheet"],
    arguments={
        n.CONSTRUCT: [_IN_SLOT, Argument(1, Sort(32))],
        n.INVOKE_SATURN: [_IN_SLOT],
        n.TAX: [Argument(0, REGION)],
        n.TRADE: [Argument(0, GOOD), Argument(0, FEW, "sheet.stored"), Argument(1, FEW)],
        n.DRAFT: [Argument(0, FACE)],
        n.PICK_DIE: [Argument(1, FACE), Argument(2, Sort(3))],
        **dict.fromkeys((n.SETTLE, n.SEIZE), (Argument(0, SETTLEMENT),)),
        **dict.fromkeys((n.RENOVATE, n.SENECA_PAVES), (Argument(0, ROAD),)),
        **dict.fromkeys((n.STORE, n.GIVE_UP, n.STEAL, n.LIFT), (Argument(0, GOOD), Argument(0, FEW, "sheet.stored"))),
        n.BRIBE: [Argument(0, GOOD), Argument(1, FEW, "sheet.loyalty")],
        n.CLAIM: [Argument(0, Sort(n.SATURN + 1))],
        n.WALK: [Argument(0, FEW)],
    },
    kinds={"bribe": n.BRIBE, "build road": n.RENOVATE, "seize": n.SEIZE, "muster": n.MUSTER},
    aspects=[
        Aspect(Sort(TASKS)),
        Aspect(FACE, 2),
        Aspect(up_to(MOST_ON_A_DIE), len(n.GOODS)),
        Aspect(ADVISOR, MOST_LOYALTY + 1),
        Aspect(BLUEPRINT, 2),
        Aspect(GODS, len(n.ACTIONS) + 1),
        Aspect(ADVISOR),
        Aspect(BLUEPRINT, 2),
        Aspect(Sort(n.GAIN_POINTS + 1)),
        Aspect(BLUEPRINT),
        Aspect(BLUEPRINT),
    ],
    rivals_sway=False,
    guess_sways=False,
    effort=2.6,
)


@kernel
def note_position(state: State, components: Components, seat: int, notes: Notes) -> None:
    sheet, task, character = state.sheet[seat], state.task[state.tasks - 1], components.character[state.character[seat]]
    note(notes, TASK, task.kind)
    for held in range(sheet.dice_held):
        note(notes, DIE, sheet.dice[held])
    for place in range(state.pool_size):
        note(notes, DIE, state.pool[place], 1)
    for number in range(character.advisors):
        note(notes, LOYALTY, character.advisor[number].card - FIRST_ADVISOR, min(sheet.loyalty[number], MOST_LOYALTY))
    for number in bits_of(sheet.buildings):
        note(notes, BUILDING, state.building[number].blueprint)
    if notes.judging:
        for number in bits_of(state.building[sheet.overseer].neighbours):
            note(notes, BUILDING, state.building[number].blueprint, 1)
        return
    for good in range(len(n.GOODS) if state.turn.purse else 0):
        note(notes, ON_DIE, amount_in(state.turn.purse, good), good)
    if task.kind == n.PLACING or task.kind == n.SATURN_PLACING:
        note(notes, UNDER_WAY, state.blueprint[task.subject])


@kernel
def note_move(state: State, components: Components, move: int, notes: Notes) -> None:
    kind, first, second, third = unpack(move)
    if kind == n.PLACE:
        squares, neighbours = city.squares_at(components, first, second), 0
        for square in bits_of(city.beside(components, squares) & load_board(state.built)):
            neighbours |= 1 << state.site[square]
        for number in bits_of(neighbours):
            note(notes, NEIGHBOUR, state.building[number].blueprint, state.building[number].owner == state.to_move)
        for square in bits_of(squares & load_board(components.bonus_squares)):
            note(notes, BONUS, components.bonus[square])
    elif kind == n.BRIBE:
        note(notes, BRIBED, components.character[state.character[state.to_move]].advisor[second].card - FIRST_ADVISOR)
    elif kind == n.RUN or kind == n.MUSTER:
        note(notes, RUN, state.building[first].blueprint)
    elif kind <= n.TRADE or kind == n.SEIZE:
        for aid in bits_of(third):
            note(notes, AID, aid, min(kind, len(n.ACTIONS)))
