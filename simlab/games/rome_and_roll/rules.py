"""The engine's way in. The task on top of the stack says which moves are legal, or what happens without one."""

from simlab.games.rome_and_roll import advisors, gains, opening, paying, production, provinces, rounds, turn
from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.actions import aids, conquer, construct, expand, raise_legions, saturn, trade
from simlab.games.rome_and_roll.moves import MOVES
from simlab.games.rome_and_roll.scoring import score
from simlab.games.rome_and_roll.sheet import claim_nero_cards
from simlab.games.rome_and_roll.solo import campaign, deck, rubble
from simlab.games.rome_and_roll.state import DICE_EACH, Components, State
from simlab.games.rome_and_roll.tasks import pop, push, top
from simlab.kit import CAPPED, OVER, Chance, Moves, kernel
from simlab.kit.moves import Offers, applier, by_kind, offerer

__all__ = ["apply", "legal_moves", "redeal", "score", "setup"]

OFFERS: Offers = {
    n.STARTING_ROUND: n.ROLL,
    n.DRAFTING: rounds.offer_draft,
    n.DOUBLE_DRAFTING: (rounds.offer_draft, n.STOP),
    n.SENECA_DRAFTING: n.SENECA_DRAFTS,
    n.SETTLING: opening.offer_homes,
    n.STARTING_TURN: turn.offer_dice,
    n.SENECA_ACTING: n.SENECA_ACTS,
    n.ACTING: turn.offer_actions,
    n.ENDING_ROUND: n.END_ROUND,
    n.PLACING: construct.offer_places,
    n.SATURN_PLACING: saturn.offer_places,
    n.EXPANDING: expand.offer_roads,
    n.TRADING: trade.offer_more,
    n.RAISING: raise_legions.offer_buildings,
    n.CONQUERING: conquer.offer_settlements,
    n.SATURN_AGAIN: saturn.offer_second,
    n.RECEIVING: advisors.offer_receipt,
    n.PICKING_MATERIAL: gains.offer_materials,
    n.EXCHANGING: paying.offer_exchange,
    n.CHOOSING_PRODUCER: production.offer_runs,
    n.RUNNING: production.offer_runs,
    n.STEALING: gains.offer_thefts,
    n.CLAIMING: gains.offer_favours,
    n.PARKING: construct.offer_parks,
    n.SENECA_PAVING: campaign.offer_roads,
    n.PLACING_RUBBLE: rubble.offer_rubble,
}
AUTOMATIC = {
    n.COVERING: construct.take_bonus_squares,
    n.OPENING: construct.open_building,
    n.PRODUCING: production.produce_next,
    n.CONNECTING: provinces.connect_next,
    n.FINISHING: aids.finish,
}
_offer, _make, _run = offerer(OFFERS, State, Components), applier(MOVES, State, Components), by_kind(AUTOMATIC)


@kernel
def legal_moves(state: State, components: Components, moves: Moves) -> None:
    _offer(top(state).kind, state, components, moves)


@kernel
def _carry_on(state: State, components: Components) -> None:
    """Run the tasks that need no move, and name the seat that has the next one."""
    while state.to_move != OVER:
        task = top(state)
        if state.overflowed:
            state.to_move, state.end = OVER, CAPPED
        elif state.turn.owed and not (n.PLACING <= task.kind <= n.TRADING or task.kind == n.EXCHANGING):
            push(state, n.EXCHANGING, state.turn.seat)
        elif task.kind >= n.FIRST_AUTOMATIC:
            _run(task.kind, state, components)
        elif task.kind == n.DRAFTING and state.sheet[task.seat].dice_held == DICE_EACH:
            pop(state)
        else:
            if state.nero_due and n.STARTING_TURN <= task.kind <= n.ENDING_ROUND:
                claim_nero_cards(state, components)
            state.to_move = task.seat
            return


@kernel
def setup(state: State, components: Components, chance: Chance) -> None:
    opening.set_up(state, components, chance)
    state.to_move = top(state).seat


@kernel
def apply(state: State, components: Components, move: int, chance: Chance) -> None:
    _make(state, components, move, chance)
    _carry_on(state, components)


@kernel
def redeal(state: State, components: Components, seat: int, chance: Chance) -> None:
    """Only the fronts of Seneca's face-down cards are hidden."""
    if state.players == 1:
        deck.redeal_hand(state, components, chance)
