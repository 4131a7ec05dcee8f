"""Final scoring."""

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.followers import end_points
from simlab.games.nova_roma.solo import bot_score
from simlab.games.nova_roma.state import Components, House, State
from simlab.kit import NONE, OVER, Scores, count_bits, kernel


@kernel
def leftovers(components: Components, house: House) -> tuple[int, int]:
    """Goods and Coins together, and Influence and Artisans together."""
    goods, artisans = 0, house.has[n.ARTISAN] + count_bits(house.posted)
    for kind in range(n.COIN + 1):
        goods += house.has[kind]
    if components.endgame_artisan_cap:
        artisans = min(artisans, components.artisans_kept)
    return goods, house.has[n.INFLUENCE] + artisans


@kernel
def score(state: State, components: Components, scores: Scores) -> None:
    for seat in range(state.players):
        house = state.house[seat]
        for source in range(n.RUNNING_SOURCES):
            scores.points[seat, source] = house.points[source]
        scores.points[seat, n.END_FOLLOWERS] = end_points(components, house)
        if state.players > 1 or components.solo_full_scoring:
            goods, influence = leftovers(components, house)
            scores.points[seat, n.SPARE_GOODS] = goods // components.goods_per_point
            scores.points[seat, n.SPARE_INFLUENCE] = influence // components.influence_per_point
        else:
            scores.points[seat, n.ANIMALS] = 0
        scores.tiebreak[seat] = house.has[n.INFLUENCE] if state.players > 1 else 0
    if state.players == 1:
        scores.bot = bot_score(state, components)
    elif state.to_move == OVER and (state.claimer != NONE or not components.fp_vp_needs_claim):
        scores.points[state.first, n.FIRST_PLAYER] = components.lead_points
