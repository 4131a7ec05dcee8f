"""What `greedy` looks at in Minerva.

A turn is several small moves, so a position is often judged in the middle of one. A tile that is bought and not yet
placed, and a line that is about to run, have features of their own.
"""

from typing import Annotated, Any

from simlab.games.minerva import names as n
from simlab.games.minerva import state as s
from simlab.games.minerva.city import tile_at
from simlab.games.minerva.purse import goods_held
from simlab.games.minerva.scoring import NO_RANK, glory_rank, order_score
from simlab.games.minerva.state import Components, Sheet, State, Task, Tile
from simlab.games.minerva.survey import culture_of, culture_prizes, glory_of, income_of, survey_lines, walk
from simlab.games.minerva.tasks import top
from simlab.kit import OVER, feature_record, kernel

FEATURES = feature_record(
    # Points, as they would be scored now.
    *("culture", "glory", "temples", "leftovers", "order", "glory_prize"),
    # The purse. All but `debt` and `glory_lead` count only while another round is to come.
    *("denarii", "goods", "first_goods", "liked_goods", "ore", "debt", "glory_tokens", "glory_lead"),
    # Lines still to run, and the city that they will run through.
    *("residences", "assistants", "spare_runs", "passed", "passed_early"),
    *("open_lines", "open_squares", "vacant_squares", "city_income", "city_culture"),
    # A tile that is bought and not yet placed.
    *("new_tile", "new_income", "new_income_glut", "new_culture", "new_culture_fit", "new_glory", "new_glory_glut"),
    *("new_line", "new_temple", "new_temple_promise", "new_bath", "new_rebuild"),
    # What a line, or a tile that acts when built, is about to yield.
    *("coming_income", "coming_culture", "coming_glory", "coming_glory_prize", "run_while_rich"),
    *("run_while_offers", "run_for_offers", "run_a_short_line"),
)
Features = Annotated[Any, FEATURES]

HANDY = 2
"""Resources of one type that most costs ask for at most."""
USEFUL_TOKENS, SAFE_LEAD = 3, 3
MANY_OFFERS = 6.0
FAIR_LINE = 12
"""The worth of a line of four plain tiles."""
RUNS_A_TILE = 6
"""With this many runs left, a new tile is worth all that it can be."""
LINE_SCALE, SQUARE_SCALE, YIELD_SCALE = 1 / 30, 1 / 300, 1 / 3
"""They bring each feature to about the size of a point."""
SHARE_SURROUNDING, SHARE_ALIGNED = 0.35, 0.55
"""About how much of a category one well-placed temple sees, beyond the first tile."""
REBUILDS = 1 << n.RELOCATION | 1 << n.DEMOLITION


@kernel
def progress(state: State, components: Components) -> float:
    return (state.round_number - 1) / (components.rounds - 1) if components.rounds > 1 else 1.0


@kernel
def prepare_features(state: State, components: Components) -> None:
    """Find the best lines, until a tile has been placed or a residence staffed."""
    kind = top(state).kind
    if kind == n.CHOOSING or ((kind == n.PLACING or kind == n.STAFFING) and state.sheet[state.to_move].denarii < 0):
        survey_lines(state, components, state.to_move)


@kernel
def _all_culture(yields: int) -> int:
    return culture_of(yields, n.THEATER) + culture_of(yields, n.ART) + culture_of(yields, n.ACADEMIC)


@kernel
def _glory_prize(state: State, components: Components, seat: int, tokens: int) -> int:
    rank = glory_rank(state, components, seat, tokens)
    return 0 if rank == NO_RANK else components.glory_points[state.round_number - 1, rank]


@kernel
def _points(state: State, components: Components, seat: int, found: Features) -> None:
    sheet, temples = state.sheet[seat], int(state.sheet[seat].survey.temple_points)
    for good in range(n.RESOURCES):
        temples += sheet.survey.hoard[good] * sheet.goods[good]
    found.culture, found.glory, found.temples = sheet.culture_points, sheet.glory_points, temples
    found.leftovers = (sheet.denarii + goods_held(sheet)) / components.leftovers_per_point
    found.order, found.debt = order_score(state, components, seat), max(-sheet.denarii, 0)
    if sheet.glory and state.to_move != OVER:
        found.glory_prize = _glory_prize(state, components, seat, sheet.glory)
        chaser = 0
        for other in range(state.players):
            chaser = max(chaser, state.sheet[other].glory * (other != seat))
        if state.passes < state.players > 1:
            found.glory_lead = min(max(sheet.glory - chaser, 0), SAFE_LEAD)


@kernel
def _reserves(state: State, components: Components, sheet: Sheet, found: Features) -> None:
    """What is worth having only for the rounds to come."""
    first = liked = 0
    for good in range(n.RESOURCES):
        first += min(sheet.goods[good], HANDY)
        liked += sheet.goods[good] * sheet.survey.likes[good]
    found.denarii, found.goods, found.first_goods, found.liked_goods = sheet.denarii, goods_held(sheet), first, liked
    found.ore, found.residences, found.assistants = sheet.goods[n.ORE], sheet.residences, sheet.reserve
    runs = sheet.residences + sheet.reserve
    found.spare_runs = runs * runs / (components.rounds - state.round_number + 1)
    if state.passes < state.players:
        found.glory_tokens = min(sheet.glory, USEFUL_TOKENS)
    if sheet.order:
        found.passed, found.passed_early = 1, state.players - sheet.order


@kernel
def _city(sheet: Sheet, found: Features) -> None:
    survey = sheet.survey
    found.open_lines, found.open_squares = survey.open_lines * LINE_SCALE, survey.open_squares * SQUARE_SCALE
    found.vacant_squares = survey.vacant_squares * SQUARE_SCALE
    found.city_income, found.city_culture = income_of(survey.city_yield), _all_culture(survey.city_yield)


@kernel
def _likely_count(sheet: Sheet, measure: int) -> float:
    """What a temple would count from a good cell. Trying every cell would cost more than the rest of a turn."""
    if measure < n.SURROUNDING:
        return float(sheet.goods[measure - n.HELD]) if measure else 1.0
    category = measure % n.SURROUNDING
    if category == n.VARIETY:
        kinds = 0
        for each in range(n.CATEGORIES):
            kinds += sheet.built[each] > 0
        return min(kinds, 1 + SHARE_ALIGNED * kinds)
    if sheet.built[category] == 0:
        return 0.0
    spread_out = measure < n.ALIGNED or category == n.RESIDENTIAL
    return 1 + (SHARE_SURROUNDING if spread_out else SHARE_ALIGNED) * (sheet.built[category] - 1)


@kernel
def _new_temple(sheet: Sheet, tile: Tile, found: Features) -> None:
    effect = tile.way[0].effect
    for index in range(effect.clauses):
        clause = effect.clause[index]
        found.new_temple += min(clause.amount * _likely_count(sheet, clause.measure) / clause.count, clause.most)
        found.new_temple_promise += clause.amount / clause.count


@kernel
def _new_facility(state: State, components: Components, sheet: Sheet, tile: Tile, found: Features) -> None:
    yields, city = tile.line_yield, sheet.survey.city_yield
    runs = sheet.residences + sheet.reserve + (components.rounds - state.round_number) // 2
    use = min(runs, RUNS_A_TILE) / RUNS_A_TILE
    found.new_income = use * income_of(yields) * YIELD_SCALE
    found.new_income_glut = found.new_income * income_of(city) * LINE_SCALE
    found.new_line = use * (yields & s.WORTH_MASK) * (sheet.survey.best_open & s.WORTH_MASK) * SQUARE_SCALE
    if yields >> s.GLORY_AT & s.GLORY_MASK or yields >> s.APPETITE_AT:
        found.new_glory = use * (yields & s.WORTH_MASK) * YIELD_SCALE
        found.new_glory_glut = found.new_glory * sheet.built[n.MILITARY]
    for stack in range(n.STACKS):
        points = culture_of(yields, stack) + culture_of(yields, n.STACKS) / n.STACKS
        if points and state.culture_taken[stack] < components.culture_tiles[stack]:
            short = components.culture[stack, state.culture_taken[stack]].marks - culture_of(city, stack)
            found.new_culture += use * points
            found.new_culture_fit += use * points * (short <= culture_of(yields, stack) + culture_of(yields, n.STACKS))


@kernel
def _best_top_tile(state: State, components: Components) -> int:
    best = 0
    for stack in range(n.STACKS):
        best = max(best, components.culture[stack, state.culture_taken[stack]].points)
    return best


@kernel
def _new_tile(state: State, components: Components, sheet: Sheet, tile: Tile, found: Features) -> None:
    found.new_tile = 1
    if tile.when == n.ACTIVATED:
        _new_facility(state, components, sheet, tile, found)
    elif tile.when == n.AT_THE_END:
        _new_temple(sheet, tile, found)
    else:
        found.new_bath, found.new_rebuild = tile.built_powers >> n.ACTIVATION & 1, (tile.built_powers & REBUILDS) != 0
        if tile.built_powers >> n.CULTURE_TILE & 1:
            found.coming_culture += _best_top_tile(state, components)


@kernel
def _bath_yield(state: State, components: Components, task: Task) -> int:
    """That of the richest neighbours that the Bathhouse may still activate."""
    total, used = 0, int(task.detail)
    for _ in range(min(task.count, s.NEIGHBOURS)):
        best = chosen = 0
        for index in range(s.NEIGHBOURS):
            yields = components.tile[tile_at(state, state.to_move, task.spot + s.AROUND[index])].line_yield
            if not used >> index & 1 and yields & s.WORTH_MASK > best & s.WORTH_MASK:
                best, chosen = yields, 1 << index
        total, used = total + best, used | chosen
    return total


@kernel
def _next_run(state: State, components: Components, sheet: Sheet, by_assistant: bool, found: Features) -> int:
    """The yield of the line about to run. Whether now is the time depends on what there is to buy, and with what."""
    yields = sheet.survey.best_vacant if by_assistant else sheet.survey.best_open
    offers = min(max(state.lots - components.temples_on_offer, 0) / max(state.players - state.passes, 1), MANY_OFFERS)
    found.run_while_rich = (goods_held(sheet) + sheet.denarii / components.missing_resource) * YIELD_SCALE
    found.run_while_offers = offers / MANY_OFFERS
    found.run_for_offers = found.run_while_offers * income_of(yields) * YIELD_SCALE
    found.run_a_short_line = max(FAIR_LINE - (yields & s.WORTH_MASK), 0) * YIELD_SCALE
    return yields


@kernel
def _awaited(state: State, components: Components, sheet: Sheet, task: Task, found: Features) -> int:
    """The yield that a task has yet to bring."""
    tile = components.tile[task.tile]
    if task.kind == n.PLACING and task.tile != n.RESIDENCE:
        _new_tile(state, components, sheet, tile, found)
        return tile.built_yield
    if task.kind == n.PLACING or task.kind == n.STAFFING or task.kind == n.AIMING:
        return _next_run(state, components, sheet, task.kind == n.STAFFING, found)
    if task.kind == n.RUNNING:
        return walk(state, components, state.to_move, task.spot, s.STEP[task.detail])[0]
    if task.kind == n.USING and task.detail == 0:
        return tile.line_yield + tile.built_yield
    if task.kind == n.BATHING:
        return _bath_yield(state, components, task)
    if task.kind == n.PICKING:
        found.coming_income += task.count
    elif task.kind == n.HONOURING:
        found.coming_culture += _best_top_tile(state, components)
    elif task.kind == n.SHIFTING:
        found.new_rebuild = 1
    return 0


@kernel
def _under_way(state: State, components: Components, seat: int, found: Features) -> None:
    sheet, yields = state.sheet[seat], 0
    for index in range(1, state.tasks):
        yields += _awaited(state, components, sheet, state.task[index], found)
    if yields or state.culture[n.THEATER] | state.culture[n.ART] | state.culture[n.ACADEMIC] | state.culture[n.STACKS]:
        found.coming_income += income_of(yields) * YIELD_SCALE
        found.coming_culture += culture_prizes(state, components, yields)
        tokens = sheet.glory + glory_of(sheet, yields)
        if tokens > sheet.glory:
            found.coming_glory = min(tokens, USEFUL_TOKENS) - min(sheet.glory, USEFUL_TOKENS)
            found.coming_glory_prize = _glory_prize(state, components, seat, tokens) - found.glory_prize


@kernel
def features(state: State, components: Components, seat: int, found: Features) -> None:
    _points(state, components, seat, found)
    if state.round_number < components.rounds:
        _reserves(state, components, state.sheet[seat], found)
    if state.to_move != OVER:
        _city(state.sheet[seat], found)
    if state.to_move == seat:
        _under_way(state, components, seat, found)
