"""The end of the game: lower the markers, then each player's patrons in order; and the score at any time."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.bonuses import bonus_amount, bonus_points, resources_of
from simlab.games.ave_roma.gains import earn
from simlab.games.ave_roma.influence import lower_markers
from simlab.games.ave_roma.patrons import honour
from simlab.games.ave_roma.state import MAX_REPEATS, Components, State
from simlab.kit import NONE, OVER, Moves, Scores, bits_of, kernel, offer_bits

MONEY_FIRST = 1000
"""In a tie a denarius outweighs any number of resources."""


@kernel
def _use_bonus(state: State, components: Components, patron: int) -> None:
    """Levels and influence come before the points, which they can only raise."""
    for _ in range(bonus_amount(components, patron, n.POLITICAL_LEVEL)):
        honour(state, components)
    state.free_influence += bonus_amount(components, patron, n.INFLUENCE)
    if state.free_influence:
        state.pending |= n.CHOOSING_AREA


@kernel
def _repeatable(state: State, components: Components) -> int:
    patrons = 0
    for patron in bits_of(state.player[state.to_move].owned[n.PATRON]):
        if not bonus_amount(components, patron, n.REPEATED_BONUS):
            patrons |= 1 << patron
    return patrons


@kernel
def _next_scorer(state: State, components: Components) -> None:
    state.turn += 1
    if state.turn == state.players:
        state.to_move, state.pending = OVER, 0
        return
    state.to_move, state.pending, state.repeats = state.order[state.turn], n.TALLYING, 0
    for index in range(MAX_REPEATS):
        state.repeated[index] = NONE
    for patron in bits_of(state.player[state.to_move].owned[n.PATRON]):
        _use_bonus(state, components, patron)
        state.repeats += bonus_amount(components, patron, n.REPEATED_BONUS)
    if state.repeats and _repeatable(state, components):
        state.pending |= n.REPEATING


@kernel
def start_scoring(state: State, components: Components) -> None:
    lower_markers(state, components)
    state.stage, state.turn = n.SCORING, -1
    _next_scorer(state, components)


@kernel
def offer_repeats(state: State, components: Components, moves: Moves) -> None:
    offer_bits(moves, n.REPEAT, _repeatable(state, components))


@kernel
def repeat(state: State, components: Components, patron: int) -> None:
    state.repeats -= 1
    state.repeated[state.repeats] = patron
    if state.repeats == 0:
        state.pending &= ~n.REPEATING
    _use_bonus(state, components, patron)


@kernel
def patron_points(state: State, components: Components, seat: int) -> int:
    points = 0
    for patron in bits_of(state.player[seat].owned[n.PATRON]):
        points += bonus_points(state, components, seat, patron)
    if state.stage == n.SCORING and seat == state.to_move:
        for index in range(MAX_REPEATS):
            if state.repeated[index] != NONE:
                points += bonus_points(state, components, seat, state.repeated[index])
    return points


@kernel
def tally(state: State, components: Components) -> None:
    player = state.player[state.to_move]
    earn(player, n.FROM_PATRONS, patron_points(state, components, state.to_move))
    player.tallied = True
    _next_scorer(state, components)


@kernel
def score(state: State, components: Components, scores: Scores) -> None:
    """Before the end, the patrons and areas count as they stand."""
    for seat in range(state.players):
        player, points = state.player[seat], scores.points[seat]
        for source in range(n.FROM_AREAS):
            points[source] = player.points[source]
        if not player.tallied:
            points[n.FROM_PATRONS] = patron_points(state, components, seat)
        points[n.FROM_POLITICS] += components.level_points[player.level]
        points[n.FROM_AREAS] = player.area_points
        points[n.FROM_MONEY] = player.goods[n.DENARII] // components.denarii_per_point
        points[n.FROM_GOODS] = (resources_of(player) + player.goods[n.SURPLUS]) // components.goods_per_point
        scores.tiebreak[seat] = player.goods[n.DENARII] * MONEY_FIRST + resources_of(player)
