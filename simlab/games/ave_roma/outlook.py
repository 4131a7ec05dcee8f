"""Running totals for `features`, which no rule reads."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.bonuses import bonus_amount, measure, points_for_one
from simlab.games.ave_roma.state import Components, State
from simlab.kit import bits_of, count_bits, kernel, payout

TYPICAL_OF_A_GOOD, TYPICAL_RESOURCES = 2, 7


@kernel
def _likely_points(state: State, components: Components, seat: int, patron: int) -> int:
    effect, points = components.card[n.PATRON, patron].end_bonus, 0
    for index in range(effect.clauses):
        clause = effect.clause[index]
        each = points_for_one(components, clause.reward)
        if each:
            measured = TYPICAL_RESOURCES if clause.measure == n.PER_RESOURCE else TYPICAL_OF_A_GOOD
            if clause.measure > n.PER_RESOURCE:
                measured = measure(state, components, seat, clause.measure)
            points += each * payout(clause, measured)
    return points


@kernel
def _levels_worth(components: Components, level: int, levels: int) -> int:
    reached = min(level + levels, components.top_level)
    beyond = (level + levels - reached) * components.top_level_points
    return components.level_points[reached] - components.level_points[level] + beyond


@kernel
def appraise(state: State, components: Components, seat: int) -> None:
    """Note what the seat's patrons would score now, with a typical stock of goods."""
    player, top = state.player[seat], components.top_influence
    promise = best = levels = influence = repeats = 0
    for patron in bits_of(player.owned[n.PATRON]):
        points = _likely_points(state, components, seat, patron)
        promise, best = promise + points, max(best, points)
        levels += bonus_amount(components, patron, n.POLITICAL_LEVEL)
        influence += bonus_amount(components, patron, n.INFLUENCE)
        repeats += bonus_amount(components, patron, n.REPEATED_BONUS)
    player.promise, player.side_promise = promise, repeats * best + _levels_worth(components, player.level, levels)
    if influence:
        player.side_promise += influence * components.area_points[top] // top


@kernel
def note_card(state: State, components: Components, deck: int, card: int) -> None:
    player = state.player[state.to_move]
    if deck == n.WAR:
        player.set_cards += count_bits(player.owned[deck] & components.card[deck, card].fellows) - 1
    appraise(state, components, state.to_move)


@kernel
def note_areas(state: State, seat: int, change: int, without_cubes: int) -> None:
    """A seat's points from the areas have changed."""
    state.all_area_points += change
    state.player[seat].uncapped_points += without_cubes
