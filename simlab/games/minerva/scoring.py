"""Points, glory ranks and tie-breaks."""

from simlab.games.minerva import names as n
from simlab.games.minerva.city import measured
from simlab.games.minerva.state import MAX_TEMPLES, SEATS, Components, State
from simlab.kit import Scores, bits_of, kernel, payout

NO_RANK = SEATS
UNPASSED = SEATS + 1
"""Stands in for the order tile of a player who has none yet."""


@kernel
def temple_at(state: State, components: Components, seat: int, tile: int, spot: int) -> int:
    effect, points = components.tile[tile].way[0].effect, 0
    for index in range(effect.clauses):
        points += payout(effect.clause[index], measured(state, components, seat, spot, effect.clause[index].measure))
    return points


@kernel
def temple_score(state: State, components: Components, seat: int, piece: int) -> int:
    return temple_at(state, components, seat, state.piece[piece].tile, state.piece[piece].spot)


@kernel
def glory_rank(state: State, components: Components, seat: int, tokens: int) -> int:
    """From 0 for the 1st tile, if the seat had that many tokens. Ties go to the lower order tile."""
    if tokens == 0:
        return NO_RANK
    if state.players == 1:
        return 0 if tokens >= components.solo_glory[state.round_number - 1] else 1
    rank, order = 0, state.sheet[seat].order if state.sheet[seat].order else UNPASSED
    for other in range(state.players):
        rival = state.sheet[other]
        rank += (other != seat) & (
            (rival.glory > tokens) | ((rival.glory == tokens) & (rival.order > 0) & (rival.order < order))
        )
    return rank


@kernel
def order_score(state: State, components: Components, seat: int) -> int:
    return components.order_points[state.sheet[seat].order] if state.round_number == components.rounds else 0


@kernel
def _leftovers(state: State, components: Components, seat: int) -> int:
    """Resources that no own temple counts are sold first, which matters only if they fetch more than 1."""
    sheet, counted = state.sheet[seat], 0
    for temple in bits_of(sheet.temples):
        effect = components.tile[state.piece[state.temple_piece[temple]].tile].way[0].effect
        for index in range(effect.clauses):
            counted |= 1 << effect.clause[index].measure
    tokens = int(sheet.denarii)
    for good in range(n.RESOURCES):
        tokens += sheet.goods[good] * (1 if counted >> n.HELD + good & 1 else components.sale_price)
    return tokens // components.leftovers_per_point


@kernel
def score(state: State, components: Components, scores: Scores) -> None:
    for seat in range(state.players):
        sheet = state.sheet[seat]
        scores.points[seat, n.FROM_CULTURE] = sheet.culture_points
        scores.points[seat, n.FROM_GLORY] = sheet.glory_points
        for temple in bits_of(sheet.temples):
            scores.points[seat, n.FROM_TEMPLES] += temple_score(state, components, seat, state.temple_piece[temple])
        scores.points[seat, n.FROM_LEFTOVERS] = _leftovers(state, components, seat)
        scores.points[seat, n.FROM_ORDER] = order_score(state, components, seat)
        # Always above zero, so that a solo player who just reaches a title has earned it.
        tiles = sheet.honours * (MAX_TEMPLES + SEATS) + sheet.built[n.TEMPLE]
        scores.tiebreak[seat] = tiles * (UNPASSED + 1) + UNPASSED - sheet.order
    scores.bot = components.title_points
