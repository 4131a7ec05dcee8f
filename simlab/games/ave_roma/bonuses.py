"""What the patrons' end bonuses count, and what they are worth."""

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma.state import AREAS, Components, Player, State
from simlab.kit import NONE, bits_of, count_bits, kernel, payout

TYPICAL_OF_A_GOOD, TYPICAL_RESOURCES = 2, 7


@kernel
def _symbols(player: Player, components: Components, symbol: int) -> int:
    count = 0
    for deck in range(len(n.DECKS)):
        count += count_bits(player.owned[deck] & components.with_symbol[symbol, deck])
    return count


@kernel
def _leads(state: State, components: Components, seat: int, area: int) -> bool:
    level = state.player[seat].marker[area]
    for rival in range(state.players):
        if rival != seat and state.player[rival].marker[area] >= level:
            return False
    return level > 0 or components.lead_at_level_zero != 0


@kernel
def _of_areas(state: State, components: Components, seat: int, what: int) -> int:
    count = 0
    for area in range(AREAS):
        level = state.player[seat].marker[area]
        if what == n.PER_BEST_LEVEL:
            count = max(count, level)
        elif level != NONE and (what == n.PER_AREA_MARKED or _leads(state, components, seat, area)):
            count += 1
    return count


@kernel
def resources_of(player: Player) -> int:
    total = 0
    for resource in range(n.RESOURCES):
        total += player.goods[resource]
    return total


@kernel
def _measure(state: State, components: Components, seat: int, what: int) -> int:
    player = state.player[seat]
    if what >= n.PER_CARD:
        return count_bits(player.owned[what - n.PER_CARD])
    if what >= n.PER_SYMBOL:
        return _symbols(player, components, what - n.PER_SYMBOL)
    if what == n.PER_SYMBOL_SET:
        return min(_symbols(player, components, 0), _symbols(player, components, 1), _symbols(player, components, 2))
    if what >= n.PER_POINT_CARD:
        marked = components.with_points if what == n.PER_POINT_CARD else components.with_influence
        return count_bits(player.owned[n.BUILDING] & marked[n.BUILDING]) + count_bits(
            player.owned[n.WAR] & marked[n.WAR]
        )
    if what >= n.PER_AREA_LED:
        return _of_areas(state, components, seat, what)
    if what == n.PER_ACTIVE:
        return count_bits(player.active)
    if what == n.PER_LEVEL:
        return player.level
    return resources_of(player) if what == n.PER_RESOURCE else player.goods[what]


@kernel
def bonus_points(state: State, components: Components, seat: int, patron: int, guess_goods: bool) -> int:
    effect, points = components.card[n.PATRON, patron].end_bonus, 0
    for index in range(effect.clauses):
        clause = effect.clause[index]
        if clause.reward == n.POINTS or clause.reward == n.LEAD_POINTS:
            if guess_goods and clause.measure <= n.PER_RESOURCE:
                measured = TYPICAL_RESOURCES if clause.measure == n.PER_RESOURCE else TYPICAL_OF_A_GOOD
            else:
                measured = _measure(state, components, seat, clause.measure)
            points += payout(clause, measured) * (1 if clause.reward == n.POINTS else components.lead_points)
    return points


@kernel
def bonus_amount(components: Components, patron: int, reward: int) -> int:
    """How many levels, influence or repeats a patron's end bonus gives."""
    effect, amount = components.card[n.PATRON, patron].end_bonus, 0
    for index in range(effect.clauses):
        if effect.clause[index].reward == reward:
            amount += payout(effect.clause[index], 0)
    return amount


@kernel
def _levels_worth(components: Components, level: int, levels: int) -> int:
    reached = min(level + levels, components.top_level)
    beyond = (level + levels - reached) * components.top_level_points
    return components.level_points[reached] - components.level_points[level] + beyond


@kernel
def appraise(state: State, components: Components, seat: int) -> None:
    """Note for the strategies what the seat's patrons would score now, with a typical stock of goods."""
    player, top = state.player[seat], components.top_influence
    promise = best = levels = influence = repeats = 0
    for patron in bits_of(player.owned[n.PATRON]):
        points = bonus_points(state, components, seat, patron, True)
        promise, best = promise + points, max(best, points)
        levels += bonus_amount(components, patron, n.POLITICAL_LEVEL)
        influence += bonus_amount(components, patron, n.INFLUENCE)
        repeats += bonus_amount(components, patron, n.REPEATED_BONUS)
    player.promise, player.side_promise = promise, repeats * best + _levels_worth(components, player.level, levels)
    if influence:
        player.side_promise += influence * components.area_points[top] // top
