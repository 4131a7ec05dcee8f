"""Keeps each city's running totals for `features`: what its lines promise, and what its temples score.

A line here is a whole row or column of facilities between two ends, each a gap or a residence.
"""

from simlab.games.minerva import names as n
from simlab.games.minerva import state as s
from simlab.games.minerva.city import tile_at
from simlab.games.minerva.scoring import temple_score
from simlab.games.minerva.state import ROW, STEP, Components, Sheet, State, Survey
from simlab.kit import bits_of, kernel

# For picking the best of several lines, in tenths of a point.
A_POINT, A_DENARIUS, A_LATE_DENARIUS, A_GLORY = 10, 3, 2, 8
USEFUL_GLORY = 5
USUAL_FEED = 3
"""The most of one resource that a player is expected to turn into glory."""


@kernel
def walk(state: State, components: Components, seat: int, spot: int, step: int) -> tuple[int, int]:
    """The yield of the facilities beyond a spot, and what they end at."""
    total, tile = 0, tile_at(state, seat, spot + step)
    while tile >= n.FIRST_TILE:
        total += components.tile[tile].line_yield
        spot += step
        tile = tile_at(state, seat, spot + step)
    return total, tile


@kernel
def income_of(yields: int) -> int:
    return yields >> s.INCOME_AT & s.INCOME_MASK


@kernel
def culture_of(yields: int, stack: int) -> int:
    return yields >> s.CULTURE_AT + stack * s.CULTURE_BITS & s.CULTURE_MASK


@kernel
def glory_of(sheet: Sheet, yields: int) -> int:
    tokens = yields >> s.GLORY_AT & s.GLORY_MASK
    if yields >> s.APPETITE_AT:
        for good in range(n.RESOURCES):
            if yields >> s.APPETITE_AT + good * s.APPETITE_BITS & s.APPETITE_MASK:
                tokens += min(sheet.goods[good], USUAL_FEED)
    return tokens


@kernel
def culture_prizes(state: State, components: Components, yields: int) -> int:
    """The points on the culture tiles that this yield would win, on top of the turn's cultural points so far."""
    free, points, topped_up = state.culture[n.STACKS] + culture_of(yields, n.STACKS), 0, 0
    for stack in range(n.STACKS):
        tile = components.culture[stack, state.culture_taken[stack]]
        short = tile.marks - state.culture[stack] - culture_of(yields, stack)
        points += tile.points * (short <= 0)
        topped_up = max(topped_up, tile.points * ((short > 0) & (short <= free)))
    return points + topped_up


@kernel
def _appeal(state: State, components: Components, seat: int, yields: int) -> int:
    rate = A_LATE_DENARIUS if state.round_number == components.rounds else A_DENARIUS
    appeal = rate * income_of(yields)
    if yields >> s.GLORY_AT:
        appeal += A_GLORY * min(glory_of(state.sheet[seat], yields), USEFUL_GLORY)
        appeal += A_POINT * culture_prizes(state, components, yields)
    return appeal


@kernel
def _tally(survey: Survey, yields: int, one_end: int, other_end: int, sign: int) -> None:
    worth = yields & s.WORTH_MASK
    gaps = int(one_end == n.EMPTY) + int(other_end == n.EMPTY)
    survey.open_lines += sign * gaps * worth
    survey.open_squares += sign * gaps * worth * worth
    survey.vacant_squares += sign * (int(one_end == n.RESIDENCE) + int(other_end == n.RESIDENCE)) * worth * worth


@kernel
def survey_lines(state: State, components: Components, seat: int) -> None:
    """From scratch, as the best lines change with the culture stacks and the resources in hand."""
    survey, piece, best_open, best_vacant = state.sheet[seat].survey, state.sheet[seat].newest, 0, 0
    survey.open_lines = survey.open_squares = survey.vacant_squares = survey.best_open = survey.best_vacant = 0
    while piece:
        for axis in range(n.AXES if state.piece[piece].tile >= n.FIRST_TILE else 0):
            start = tile_at(state, seat, state.piece[piece].spot - STEP[axis])
            if start < n.FIRST_TILE:
                yields, end = walk(state, components, seat, state.piece[piece].spot, STEP[axis])
                yields += components.tile[state.piece[piece].tile].line_yield
                _tally(survey, yields, start, end, 1)
                appeal = _appeal(state, components, seat, yields)
                if appeal > best_open and (start == n.EMPTY or end == n.EMPTY):
                    best_open, survey.best_open = appeal, yields
                if appeal > best_vacant and (start == n.RESIDENCE or end == n.RESIDENCE):
                    best_vacant, survey.best_vacant = appeal, yields
        piece = state.piece[piece].older


@kernel
def _rescore(state: State, components: Components, seat: int, temple: int) -> None:
    piece = state.temple_piece[temple]
    points = temple_score(state, components, seat, piece, False)
    state.sheet[seat].survey.temple_points += points - state.piece[piece].points
    state.piece[piece].points = points


@kernel
def note_rebuilding(state: State, components: Components, seat: int) -> None:
    survey_lines(state, components, seat)
    for temple in bits_of(state.sheet[seat].temples):
        _rescore(state, components, seat, temple)


@kernel
def _note_for_temples(state: State, components: Components, seat: int, tile: int, spot: int) -> None:
    for temple in bits_of(state.sheet[seat].temples):
        piece = state.temple_piece[temple]
        watches = components.tile[state.piece[piece].tile].watches >> components.tile[tile].category & 1
        if watches or state.piece[piece].spot == spot:
            across = abs(state.piece[piece].spot % ROW - spot % ROW)
            down = abs(state.piece[piece].spot // ROW - spot // ROW)
            if across * down <= 1:
                _rescore(state, components, seat, temple)


@kernel
def note_facility(state: State, components: Components, seat: int, number: int, spot: int) -> None:
    """A new facility joins the lines on either side of it."""
    survey, tile = state.sheet[seat].survey, components.tile[number]
    for axis in range(n.AXES):
        ahead, far_end = walk(state, components, seat, spot, STEP[axis])
        behind, near_end = walk(state, components, seat, spot, -STEP[axis])
        _tally(survey, ahead, n.EMPTY, far_end, -1)
        _tally(survey, behind, n.EMPTY, near_end, -1)
        _tally(survey, behind + tile.line_yield + ahead, near_end, far_end, 1)
    survey.city_yield += tile.line_yield
    for good in range(n.RESOURCES):
        survey.likes[good] |= tile.likes[good]
    _note_for_temples(state, components, seat, number, spot)
    effect = tile.way[0].effect
    for index in range(effect.clauses if tile.when == n.AT_THE_END else 0):
        clause = effect.clause[index]
        if n.HELD <= clause.measure < n.SURROUNDING:
            survey.hoard[clause.measure - n.HELD] += max(clause.amount // clause.count, 1)


@kernel
def _note_residence(state: State, components: Components, seat: int, spot: int, was: int, now: int) -> None:
    """A residence was built or staffed. The best of its own lines is now the one about to run."""
    survey, best = state.sheet[seat].survey, 0
    survey.best_open = 0
    for direction in range(n.DIRECTIONS):
        yields, end = walk(state, components, seat, spot, STEP[direction])
        if yields:
            _tally(survey, yields, was, end, -1)
            _tally(survey, yields, now, end, 1)
            appeal = _appeal(state, components, seat, yields)
            if appeal > best:
                best, survey.best_open = appeal, yields
    if was == n.EMPTY:
        _note_for_temples(state, components, seat, now, spot)


@kernel
def note_tile(state: State, components: Components, spot: int) -> None:
    """A tile has been placed on the spot, or an assistant."""
    seat, tile = state.to_move, tile_at(state, state.to_move, spot)
    if tile >= n.FIRST_TILE:
        note_facility(state, components, seat, tile, spot)
    else:
        _note_residence(state, components, seat, spot, n.RESIDENCE if tile == n.STAFFED else n.EMPTY, tile)
