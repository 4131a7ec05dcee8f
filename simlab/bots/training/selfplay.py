"""Games of a planner against itself, kept as samples to learn from."""

from typing import Annotated, Any

from simlab.bots.network import GUMBEL_GRAIN, noise_of, rank
from simlab.bots.panel import GAP, GAPS, MEASURES
from simlab.bots.planner import (
    KEYS,
    LONGEST_TURN,
    PLANNER,
    STEP_WORK,
    Planner,
    banked,
    consider,
    worth,
)
from simlab.bots.reader import (
    HEAD_ROW,
    POLICY,
    VALUE,
    kind_of,
    lead_of,
    list_changes,
    list_move,
    list_rest,
    reader_at,
    visible,
)
from simlab.bots.style import at_stage, liking
from simlab.compiler.kernel import kernel
from simlab.compiler.pointers import call, call_for_int, copy_bytes
from simlab.compiler.types import array_type
from simlab.engine import rules as game
from simlab.engine.chance import TABLE, draw, rekey, scramble
from simlab.engine.records import (
    ANY_STATE,
    CHANCE,
    F32,
    F64,
    FLAG,
    I16,
    I32,
    I64,
    MAX_SEATS,
    MOVES,
    NONE,
    OVER,
    AnyComponents,
    AnyState,
    array,
    record,
    spaced_record,
)
from simlab.engine.standings import sides_of
from simlab.engine.views import bot_at, state_at

WIDEST = 6
LONGEST_GAME = 20_000
LAMBDA = 0.7
NEAR = 4.0
"""Further below than this, a logit says only that the move is bad, and not by how much."""
SECOND_LOOKS = 16
"""One decision in so many is looked at twice, to measure its luck."""
TREMBLES = 25
"""Where moves are mixed, one look in so many plays its second move. Else the value forgets where that would lead."""
SAMPLE_WORK = 40
MAX_CAST, MAX_GRANTS = 1 << 10, 1 << 10

SAMPLE = record(start=I32, moves=I16, seat=I16, end=array(I32, 1 + WIDEST), target=array(F32, WIDEST), banked=F32)
"""A position's rows run from `start` to `end[0]`, and each move's on to the next end. The value's move is HEAD_ROW."""
TALLY = record(
    games=F64,
    rounds=F64,
    leads=array(F64, 3),  # how many, their sum and that of their squares
    luck=MEASURES["luck"],
    looks=MEASURES["looks"],
)
STUDENT = spaced_record(
    seed=I64,
    quota=I64,
    share=F64,  # of decisions that are looked at
    wild=F64,  # the heat of the noise on the planner's choice
    first_row=I64,  # of this setup's, among all that are being learnt
    rival=I64,
    rival_bot=I64,  # a compiled strategy that takes some sides of every other game
    mistakes=F64,  # the rival's share of random moves
    alone=FLAG,  # the rival takes every side but one, in every game, and only that one is learnt from
    side=I64,
    character=I64,  # which side that is, unless both are NONE
    liked=array(F64, MAX_SEATS),  # what a push has paid each seat for its kinds of move, in points
    characters=I64,
    grants=I64,
    grant=array(I16, MAX_GRANTS),
    cast=array(I16, MAX_CAST),
    rows=I64,
    samples=array(I64, 2),
    steps=I64,
    tally=TALLY,
    table=CHANCE,
    own=CHANCE,
    start=ANY_STATE,
    state=ANY_STATE,
    guess=ANY_STATE,
    seen=ANY_STATE,
    moves=MOVES,
    planner=PLANNER,
)
Student = Annotated[Any, STUDENT]
Rows = Annotated[Any, array_type(I32)]
Samples = Annotated[Any, array_type(SAMPLE, 2)]


@kernel
def _keep(student: Student, rows: Rows) -> int:
    """Store the rows that have just been listed, and return where they end."""
    come = student.planner.networks.desk.come
    for index in range(min(come.count, len(rows) - student.rows)):
        rows[student.rows] = student.first_row + come.row[index]
        student.rows += 1
    student.planner.networks.work += come.count // 2
    come.count = 0
    return student.rows


@kernel
def _note(
    student: Student, network: int, state: AnyState, components: AnyComponents, seat: int, rows: Rows, samples: Samples
) -> int:
    """Begin a sample with its position. Once there is no more room, the last place is used again and again."""
    desk, place = student.planner.networks.desk, student.samples[network]
    sample, seen = samples[network, place], state_at(visible(desk, state, seat))
    copy_bytes(student.seen, reader_at(desk.reader).blank, reader_at(desk.reader).read_bytes)
    list_changes(desk, network, student.seen, seen, seat)
    list_rest(desk, network, seen, components, seat)
    sample.start, sample.seat = student.rows, seat
    sample.end[0] = _keep(student, rows)
    student.samples[network] += place + 1 < samples.shape[1] and student.rows < len(rows)
    student.planner.networks.work += SAMPLE_WORK
    return place


@kernel
def _known(student: Student, components: AnyComponents, seat: int) -> None:
    """Fill `student.guess`. Where moves are mixed it is the truth, which is a fair sample of what might be hidden."""
    rules = student.planner.networks.desk.rules
    game.copy_state(rules, student.guess, student.state)
    if not student.planner.mixed:
        game.redeal(rules, student.guess, components, seat, student.own)


@kernel
def _pushed(student: Student, seat: int) -> float:
    """What a push has added to a seat's reward so far, in the position that was judged last."""
    planner = student.planner
    if not planner.style.biased:
        return 0.0
    liked = student.liked[seat] + liking(planner.style, student.state, planner.networks.desk.scores, seat)
    return liked * planner.style.point


@kernel
def _note_value(student: Student, components: AnyComponents, seat: int, rows: Rows, samples: Samples) -> None:
    _known(student, components, seat)
    planner, desk = student.planner, student.planner.networks.desk
    foreseen = worth(planner, student.guess, components, seat)
    pushed = _pushed(student, seat)
    sample = samples[VALUE, _note(student, VALUE, student.guess, components, seat, rows, samples)]
    desk.come.row[0], desk.come.count = HEAD_ROW, 1
    sample.moves, sample.end[1] = 1, _keep(student, rows)
    sample.target[0], sample.banked = foreseen + pushed, banked(planner, desk.lead) + pushed


@kernel
def _tally_looks(student: Student, planner: Planner, count: int) -> None:
    first = planner.candidate[0]
    kind = kind_of(first.move)
    for place in range(1, count):
        other = planner.candidate[place]
        gap = max(first.logit - other.logit, 0.0)
        looks = student.tally.looks[kind, min(int(gap / GAP), GAPS - 1)]
        looks[0] += max(other.merit - first.merit, 0.0)
        looks[1] += other.work
        if planner.samples == 2 and gap < NEAR:
            one = first.first - other.first
            gaps = (gap, one, 2 * (first.average - other.average) - one)
            for row in range(3):
                for column in range(3):
                    student.tally.luck[kind, row, column] += gaps[row] * gaps[column]


@kernel
def _decide(student: Student, components: AnyComponents, rows: Rows, samples: Samples) -> int:
    planner, seat, key = student.planner, student.state.to_move, draw(student.own, 0, KEYS)
    _known(student, components, seat)
    if key >= student.share * KEYS:
        heat = 1.0 if planner.mixed else student.wild
        return student.moves.move[rank(planner.networks, student.guess, components, student.moves, heat, scramble(key))]
    planner.always_sample = key % SECOND_LOOKS == 0
    count = consider(planner, student.guess, components, student.moves, key)
    _tally_looks(student, planner, count)
    sample = samples[POLICY, _note(student, POLICY, student.guess, components, seat, rows, samples)]
    seen, best, most = state_at(visible(planner.networks.desk, student.guess, seat)), 0, -1e300
    sample.moves = count
    for place in range(count):
        candidate = planner.candidate[place]
        list_move(planner.networks.desk, seen, components, candidate.move)
        sample.end[1 + place], sample.target[place] = _keep(student, rows), candidate.merit
        merit = candidate.merit + student.wild * noise_of(candidate.move, key) / GUMBEL_GRAIN
        if merit > most:
            best, most = place, merit
    if planner.mixed:  # lines that start from the truth teach, but must not choose
        best = int(count > 1 and draw(student.own, 0, TREMBLES) == 0)
    return planner.candidate[best].move


@kernel
def _ask_rival(student: Student, components: AnyComponents) -> int:
    rules, bot = student.planner.networks.desk.rules, bot_at(student.rival_bot)
    if student.mistakes > 0 and draw(student.own, 0, KEYS) < student.mistakes * KEYS:
        return student.moves.move[draw(student.own, 0, student.moves.count)]
    bot.deal = int(student.tally.games) + (student.seed & 1)
    game.copy_state(rules, student.guess, student.state)
    game.redeal(rules, student.guess, components, student.state.to_move, student.own)
    rekey(bot.chance, draw(student.own, 0, KEYS), 0, TABLE)
    return call_for_int(student.rival, (student.guess, components, student.moves, bot))


@kernel
def _deal(student: Student, components: AnyComponents) -> None:
    state, rules, number = student.state, student.planner.networks.desk.rules, int(student.tally.games)
    rekey(student.table, student.seed, number, TABLE)
    rekey(student.own, student.seed, number, 1)
    copy_bytes(state, student.start, rules.state_bytes)
    for index in range(student.characters):
        other = draw(student.own, 0, index + 1)
        student.cast[index] = student.cast[other]
        student.cast[other] = index
    for index in range(state.players, student.characters):
        if student.cast[index] == student.character:  # it must play
            student.cast[draw(student.own, 0, state.players)] = student.character
    for seat in range(MAX_SEATS):
        student.liked[seat] = 0.0
        state.character[seat] = student.cast[seat] if seat < min(state.players, student.characters) else NONE
        state.barred[seat] = state.granted[seat] = NONE
    if student.grants:
        state.granted[draw(student.own, 0, state.players)] = student.grant[draw(student.own, 0, student.grants)]
    call(rules.setup, (state, components, student.table))


@kernel
def _rival_sides(student: Student, sides: int) -> int:
    """As a mask."""
    if not student.alone:
        return draw(student.own, 0, 1 << sides) if student.rival and draw(student.own, 0, 2) else 0
    own = draw(student.own, 0, sides) if student.side == NONE else student.side
    for seat in range(student.state.players):
        if student.character != NONE and student.state.character[seat] == student.character:
            own = seat % sides
    return ~(1 << own)


@kernel
def _settle(student: Student, components: AnyComponents, samples: Samples, first: int) -> None:
    """Turn what the value foresaw into its targets, from the end of the game back."""
    state, planner, tally = student.state, student.planner, student.tally
    state.to_move = OVER
    for seat in range(state.players):
        target, lead = (
            worth(planner, state, components, seat),
            lead_of(planner.networks.desk, state, components, seat)[1],
        )
        target += _pushed(student, seat)
        for power, amount in enumerate((1.0, lead, lead * lead)):
            tally.leads[power] += amount
        for place in range(student.samples[VALUE] - 1, first - 1, -1):
            sample = samples[VALUE, place]
            if sample.seat == seat:
                foreseen, sample.target[0] = sample.target[0], target - sample.banked
                target += (1 - LAMBDA) * (foreseen - target)
    tally.games += 1
    tally.rounds += state.round_number


@kernel
def _play_game(student: Student, components: AnyComponents, rows: Rows, samples: Samples) -> None:
    """The value is shown the positions at which a line ends, as those are all that it is asked of."""
    state, planner, moves, first = student.state, student.planner, student.moves, student.samples[VALUE]
    rules, waiting, in_a_row = planner.networks.desk.rules, 0, 0
    _deal(student, components)
    at_stage(planner.style, state)
    sides = sides_of(rules, state.players)
    rivals = _rival_sides(student, sides)
    for step in range(LONGEST_GAME):
        seat, round_number, student.steps = state.to_move, state.round_number, step
        if seat == OVER or game.stopped(rules):
            break
        game.legal_moves(rules, state, components, moves)
        move, is_rival = moves.move[0], rivals >> (seat % sides) & 1
        if moves.count > 1:
            if waiting >> seat & 1:
                _note_value(student, components, seat, rows, samples)
                waiting &= ~(1 << seat)
            move = _ask_rival(student, components) if is_rival else _decide(student, components, rows, samples)
        student.liked[seat] += planner.style.kind[kind_of(move)]
        game.apply(rules, state, components, move, student.table)
        planner.networks.work += STEP_WORK
        turn_ends = planner.stepwise or state.to_move != seat or state.round_number != round_number
        in_a_row = 0 if turn_ends else in_a_row + 1
        if is_rival and student.alone:
            continue
        if turn_ends and planner.mixed:
            waiting |= 1 << seat
        elif state.to_move != OVER and (turn_ends or in_a_row >= LONGEST_TURN):
            _note_value(student, components, seat, rows, samples)
    _settle(student, components, samples, first)


@kernel
def play_games(student: Student, components: AnyComponents, rows: Rows, samples: Samples) -> None:
    """Whole games, until the quota of work is done or half of the room is used."""
    networks = student.planner.networks
    while networks.work < student.quota and not game.stopped(networks.desk.rules):
        if 2 * student.rows > len(rows) or 2 * max(student.samples[POLICY], student.samples[VALUE]) > samples.shape[1]:
            return
        _play_game(student, components, rows, samples)
