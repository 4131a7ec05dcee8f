"""A player's turn: discard a die, perhaps turning it first, then act."""

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.actions.aids import may_use, use_favours
from simlab.games.rome_and_roll.actions.conquer import offer_conquer
from simlab.games.rome_and_roll.actions.construct import offer_construct
from simlab.games.rome_and_roll.actions.expand import offer_expand
from simlab.games.rome_and_roll.actions.raise_legions import offer_raise
from simlab.games.rome_and_roll.actions.saturn import offer_saturn
from simlab.games.rome_and_roll.actions.tax import offer_tax
from simlab.games.rome_and_roll.actions.trade import offer_trade
from simlab.games.rome_and_roll.advisors import face_changes, open_to_bribes, trigger
from simlab.games.rome_and_roll.gains import gain
from simlab.games.rome_and_roll.paying import MATERIALS, amount_in, bill_for, purse_of
from simlab.games.rome_and_roll.state import BILL_BITS, FIRST_ACTION, MAX_FACES, Components, State
from simlab.games.rome_and_roll.tasks import pop, push
from simlab.kit import Moves, kernel, lowest_bit, offer, offer_if


@kernel
def _offer_faces(state: State, components: Components, seat: int, held: int, moves: Moves) -> None:
    """Minerva is offered only for faces that no Advisor reaches."""
    rolled = state.sheet[seat].dice[held]
    first, faces = rolled - rolled % MAX_FACES, components.faces[rolled // MAX_FACES]
    changes = face_changes(state, components, seat, components.face[rolled].triggers)
    offer(moves, n.PICK_DIE, held, rolled, n.AS_ROLLED)
    if not changes and not state.sheet[seat].favours & n.MINERVA:
        return
    for face in range(first, first + faces):
        flipped = changes >> n.MAY_FLIP & 1 and face - first == faces - 1 - (rolled - first)
        nudged = changes >> n.MAY_NUDGE & 1 and abs(face - rolled) == 1
        if face != rolled and (flipped or nudged or changes >> n.MAY_TURN & 1):
            offer(moves, n.PICK_DIE, held, face, n.BY_ADVISOR)
        elif face != rolled and state.sheet[seat].favours & n.MINERVA:
            offer(moves, n.PICK_DIE, held, face, n.BY_MINERVA)


@kernel
def offer_dice(state: State, components: Components, seat: int, moves: Moves) -> None:
    sheet = state.sheet[seat]
    for held in range(sheet.dice_held):
        if held == 0 or sheet.dice[held] != sheet.dice[0]:
            _offer_faces(state, components, seat, held, moves)


@kernel
def pick_die(state: State, components: Components, seat: int, held: int, number: int, how: int) -> None:
    turn, sheet, face = state.turn, state.sheet[seat], components.face[number]
    state.log.dice[sheet.dice[held], n.USED_FOR + n.TURNED_OVER] += how != n.AS_ROLLED
    sheet.dice_held -= 1
    sheet.dice[held], sheet.dice[sheet.dice_held] = sheet.dice[sheet.dice_held], 0
    turn.seat, turn.face, turn.turned, turn.triggers = seat, number, how != n.AS_ROLLED, face.triggers
    turn.purse, turn.workers, turn.auxiliaries = face.purse, face.workers, face.auxiliaries
    turn.actions = turn.deployed = 0
    turn.favour_used = False
    if how == n.BY_MINERVA:
        use_favours(state, n.MINERVA)
    pop(state)
    push(state, n.ACTING, seat)
    trigger(state, components, seat, face.triggers)


@kernel
def _is_open(state: State, action: int) -> bool:
    """Jupiter's second action must differ from the first."""
    repeats = state.turn.actions > 0 and state.turn.action == action
    return not repeats and state.barred[state.turn.seat] != FIRST_ACTION + action


@kernel
def _offer_main_actions(state: State, components: Components, purse: int, moves: Moves) -> None:
    if _is_open(state, n.CONSTRUCT):
        offer_construct(state, components, purse, moves)
    if _is_open(state, n.RAISE_LEGIONS):
        offer_raise(state, components, moves)
    if _is_open(state, n.CONQUER):
        offer_conquer(state, components, moves)
    if _is_open(state, n.EXPAND):
        offer_expand(state, components, purse, moves)
    if _is_open(state, n.TAX):
        offer_tax(state, components, moves)
    if _is_open(state, n.TRADE):
        offer_trade(state, components, purse, moves)


@kernel
def offer_actions(state: State, components: Components, moves: Moves) -> None:
    """The die's goods can bribe at the end of the turn, so an early bribe is only for unlocking an ability in time."""
    turn = state.turn
    may_act = turn.actions == 0 or may_use(state, n.JUPITER)
    offer(moves, n.END_TURN)
    if not may_act and not may_use(state, n.SATURN):
        return
    purse = purse_of(state)
    if may_act:
        _offer_main_actions(state, components, purse, moves)
    offer_saturn(state, components, purse, moves)
    if turn.purse & ~MATERIALS and open_to_bribes(state, components, turn.seat, components.advanced):
        for good in range(n.FISH, n.BASKET + 1):
            offer_if(moves, amount_in(turn.purse, good) > 0, n.LIFT, good)


@kernel
def lift(state: State, good: int) -> None:
    """Take a good off the die before acting, to bribe with it."""
    state.turn.purse -= bill_for(good, 1)
    push(state, n.RECEIVING, state.turn.seat, good, 1)


@kernel
def end_turn(state: State, components: Components) -> None:
    turn = state.turn
    if turn.actions == 0:
        state.log.counters[turn.seat, n.PASSES] += 1
        state.log.dice[turn.face, n.USED_FOR + n.NO_ACTION] += not turn.turned
    pop(state)
    while turn.purse:
        good = lowest_bit(turn.purse) // BILL_BITS
        amount = amount_in(turn.purse, good)
        turn.purse -= bill_for(good, amount)
        gain(state, components, turn.seat, good, amount)
    turn.auxiliaries = 0
