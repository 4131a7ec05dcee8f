"""The engine's way in. The task on top of the stack says which moves are legal."""

from simlab.games.minerva import activation, city, culture, purse, rounds, specials, turn
from simlab.games.minerva import names as n
from simlab.games.minerva.moves import MOVES
from simlab.games.minerva.scoring import score
from simlab.games.minerva.state import Components, State
from simlab.games.minerva.tasks import pop, top
from simlab.kit import OVER, Chance, Moves, kernel, offer_bits
from simlab.kit.moves import Offers, applier, offerer

__all__ = ["apply", "legal_moves", "score", "setup"]


OFFERS: Offers = {
    n.CHOOSING: turn.offer_actions,
    n.ENDING_TURN: culture.offer_stacks_or_end,
    n.HIRING: (rounds.offer_hires, n.DECLINE),
    n.ENDING_ROUND: n.END_ROUND,
    n.PLACING: lambda state, seat, moves: city.offer_sites(state, seat, n.PLACE, 0, moves),
    n.STAFFING: turn.offer_vacancies,
    n.AIMING: activation.offer_directions,
    n.USING: activation.offer_uses,
    n.PICKING: lambda moves: offer_bits(moves, n.PICK, (1 << n.RESOURCES) - 1),
    n.HONOURING: (culture.offer_top_tiles, n.DECLINE),
    n.SHIFTING: (lambda state, seat, task, moves: city.offer_sites(state, seat, n.SHIFT, task.count, moves), n.DECLINE),
    **dict.fromkeys((n.BATHING, n.LIFTING, n.DEMOLISHING), (specials.offer_neighbours, n.DECLINE)),
}
_offer, _make = offerer(OFFERS, State, Components), applier(MOVES, State, Components)


@kernel
def legal_moves(state: State, components: Components, moves: Moves) -> None:
    if state.sheet[state.to_move].denarii < 0:
        purse.offer_sales(state.sheet[state.to_move], moves)
    else:
        _offer(top(state).kind, state, components, moves)


@kernel
def _carry_on(state: State, components: Components) -> None:
    """Run whatever needs no move. Everything waits while a payment is being covered."""
    while state.to_move != OVER and state.sheet[state.to_move].denarii >= 0:
        task = top(state)
        if task.kind == n.RUNNING:
            activation.run_next_tile(state, components)
        elif task.kind == n.PAYING_OUT:
            pop(state)
            activation.pay_out(state, components, task.tile, task.spot, task.detail, task.count)
        elif task.kind == n.CALLING_HIRER:
            rounds.call_hirer(state, components)
        else:
            if task.kind == n.ENDING_TURN and state.culture[n.STACKS] == 0:
                culture.claim_culture(state, components)
            elif task.kind == n.DEMOLISHING and not components.circus_may_split:
                specials.rule_out_splits(state)
            return


@kernel
def setup(state: State, components: Components, chance: Chance) -> None:
    rounds.set_up(state, components, chance)


@kernel
def apply(state: State, components: Components, move: int, chance: Chance) -> None:
    _make(state, components, move, chance)
    _carry_on(state, components)
