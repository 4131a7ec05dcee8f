"""The engine's way in. The first pending question says which moves are legal."""

from simlab.games.ave_roma import action, fees, gains, influence, patrons, rounds, scoring, turn
from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.actions import extras, mercator, propraetor, rows, training
from simlab.games.ave_roma.moves import MOVES
from simlab.games.ave_roma.opening import setup
from simlab.games.ave_roma.scoring import score
from simlab.games.ave_roma.state import Components, State
from simlab.kit import OVER, Chance, Moves, kernel, lowest_bit, offer_bits
from simlab.kit.moves import Offers, applier, offerer

__all__ = ["apply", "legal_moves", "score", "setup"]

OFFERS: Offers = {
    n.OVERFLOWING: fees.offer_overflow,
    n.PAYING: rows.offer_units,
    n.SEATING: patrons.offer_seats,
    n.ACTIVATING: lambda player, moves: offer_bits(moves, n.ACTIVATE, patrons.passive(player)),
    n.CHOOSING_RESOURCE: gains.offer_choices,
    n.REPEATING: scoring.offer_repeats,
    n.CHOOSING_AREA: influence.offer_areas,
    n.REVEALING: n.REVEAL,
    n.SPENDING: extras.offer_spending,
    n.CHOOSING_HALF: propraetor.offer_halves,
    n.CHOOSING_THIRD: propraetor.offer_third,
    n.PLEDGING: propraetor.offer_pledges,
    n.TRADING: mercator.offer_trades,
    n.CHOOSING_TRAINEE: training.offer_trainees,
    n.ACTING: action.offer_options,
    n.PLACING: turn.offer_turn,
    n.SHADOWING: turn.offer_shadows,
    n.RECRUITING: rounds.offer_recruits,
    n.DRAFTING: rounds.offer_draft,
    n.REFILLING: n.REFILL,
    n.LOWERING: n.LOWER,
    n.TALLYING: n.TALLY,
}
_offer = offerer({asked.bit_length() - 1: steps for asked, steps in OFFERS.items()}, State, Components)
_make = applier(MOVES, State, Components)


@kernel
def legal_moves(state: State, components: Components, moves: Moves) -> None:
    _offer(lowest_bit(state.pending), state, components, moves)


@kernel
def apply(state: State, components: Components, move: int, chance: Chance) -> None:
    _make(state, components, move, chance)
    if state.pending & -state.pending == n.ACTING and not action.has_options(state):
        action.finish(state, components)
    if state.pending == 0 and state.to_move != OVER:
        if state.stage == n.PLAYING:
            rounds.next_turn(state, components)
        else:
            rounds.next_last_action(state)
