"""What a move is worth: the line of play that follows it, as far as a position that the network can judge.

That is the end of the turn, which the guide plays out. A game whose chance weighs much stops a line at chance as well,
and one without a guide stops it at the next choice.
"""

from typing import Annotated, Any

from simlab.bots.inputs import FIRST_FEATURE, measure
from simlab.bots.judge import JUDGE, value_moves
from simlab.bots.luck import imagine
from simlab.bots.network import VALUE, foresee
from simlab.compiler.kernel import kernel
from simlab.compiler.lanes import BLOCK, hash_bytes
from simlab.engine import rules as game
from simlab.engine.chance import TABLE, rekey, scramble
from simlab.engine.records import (
    ANY_STATE,
    CHANCE,
    F64,
    FLAG,
    I64,
    MAX_CHANCE_SOURCES,
    MAX_FEATURES,
    MAX_STATE_BYTES,
    MOVES,
    OVER,
    RULES,
    U8,
    AnyComponents,
    AnyState,
    array,
    record,
    spaced_record,
)
from simlab.engine.standings import standing, total

LONGEST_TURN = 64
MEMO = 1 << 11
STEP_WORK, JUDGING_WORK = 2, 12
"""Work is counted in the guide's trials of a move. Judging takes one more for each seat."""

LINES = spaced_record(
    rules=RULES,
    guided=FLAG,
    whole_turns=FLAG,
    lead_weight=F64,
    taste=array(F64, MAX_FEATURES, 2),  # what each feature adds to a line's worth, early and late
    late=F64,
    work=I64,
    luck_key=I64,
    judge=JUDGE,
    value=VALUE,
    line=ANY_STATE,
    spare=ANY_STATE,
    luck=CHANCE,
    ties=CHANCE,
    moves=MOVES,
    path=array(I64, LONGEST_TURN),
    memo=array(record(key=I64, worth=F64), MEMO),
    salt=record(byte=array(U8, MAX_STATE_BYTES + BLOCK)),
)
Lines = Annotated[Any, LINES]


@kernel
def result(lines: Lines, state: AnyState, components: AnyComponents, seat: int) -> tuple[float, float]:
    """What `foresee` tries to tell: the seat's share of the win, and its lead."""
    rules, scores, everyone = lines.rules, lines.judge.scores, 0
    game.score(rules, state, components, scores)
    for other in range(state.players):
        everyone += total(rules, scores, other)
    own = total(rules, scores, seat)
    lead = own - (everyone - own + scores.bot) / max(state.players - 1, 1)
    return standing(rules, scores, state.players, seat)[1], lead / lines.value.spread[state.players - 1]


@kernel
def worth(lines: Lines, state: AnyState, components: AnyComponents, seat: int) -> float:
    """The chance to win, some of the lead, which is learnt sooner and still counts in a decided game, and taste."""
    lines.work += JUDGING_WORK + state.players
    reader = lines.value.reader
    if state.to_move == OVER:
        win, lead = result(lines, state, components, seat)
        measure(reader, lines.rules, state, components, seat)
    else:
        win, lead = foresee(lines.value, lines.rules, state, components, seat)
    early = late = 0.0
    for index in range(min(lines.rules.feature_count, MAX_FEATURES)):
        early += lines.taste[index, 0] * reader.measure[FIRST_FEATURE + index]
        late += lines.taste[index, 1] * reader.measure[FIRST_FEATURE + index]
    return win + lines.lead_weight * lead + early + lines.late * (late - early)


@kernel
def _key(lines: Lines) -> int:
    """Of all that decides where the line goes from here, and what it is then worth."""
    key = hash_bytes(lines.line, lines.salt, lines.rules.live_bytes - lines.line.unused_bytes)
    for source in range(MAX_CHANCE_SOURCES):
        key += int(lines.luck.stream[source])
    return scramble(key + int(lines.late * (1 << 50)) * 4 + lines.value.member)


@kernel
def _forced(lines: Lines, components: AnyComponents) -> bool:
    """Make the line's only move, unless it draws on chance that the network should weigh."""
    if not lines.whole_turns:
        game.copy_state(lines.rules, lines.spare, lines.line)
    game.apply(lines.rules, lines.line, components, lines.moves.move[0], lines.luck)
    if lines.whole_turns or not lines.luck.draws:
        return True
    game.copy_state(lines.rules, lines.line, lines.spare)
    lines.luck.draws = 0
    return False


@kernel
def _next_choice(lines: Lines, state: AnyState, components: AnyComponents) -> bool:
    """Play the line on to a choice that the guide is to make. False where it stops instead."""
    line = lines.line
    for _ in range(LONGEST_TURN):
        lines.work += STEP_WORK
        if line.to_move != state.to_move or line.round_number != state.round_number:
            break
        if lines.luck.draws and not lines.whole_turns:
            break
        game.legal_moves(lines.rules, line, components, lines.moves)
        if lines.moves.count > 1:
            return lines.guided
        if not _forced(lines, components):
            break
    return False


@kernel
def _follow(lines: Lines, state: AnyState, components: AnyComponents) -> float:
    """The worth of `lines.line`, which is a move on from `state`. The memo saves work and changes no result."""
    choices, known, found = 0, False, 0.0
    while _next_choice(lines, state, components):
        key = _key(lines)
        known, found = lines.memo[key & MEMO - 1].key == key, lines.memo[key & MEMO - 1].worth
        if known or choices == LONGEST_TURN:
            break
        lines.path[choices], choices = key, choices + 1
        lines.work += lines.moves.count
        rekey(lines.ties, key, 0, TABLE)
        best = value_moves(lines.judge, lines.rules, lines.line, components, lines.moves, lines.ties)
        game.apply(lines.rules, lines.line, components, lines.moves.move[best], lines.luck)
    if not known:
        found = worth(lines, lines.line, components, state.to_move)
    # A line that was cut short, or is one of several samples, would not go the same way from a later start.
    for step in range(choices if choices < LONGEST_TURN and (lines.whole_turns or not lines.luck.draws) else 0):
        entry = lines.memo[lines.path[step] & MEMO - 1]
        entry.key, entry.worth = lines.path[step], found
    return found


@kernel
def sampled(lines: Lines, state: AnyState, components: AnyComponents, move: int, sample: int, samples: int) -> float:
    """The worth of a move under one sample of chance."""
    game.copy_state(lines.rules, lines.line, state)
    imagine(lines.luck, lines.luck_key, sample, samples)
    game.apply(lines.rules, lines.line, components, move, lines.luck)
    return _follow(lines, state, components)


@kernel
def expected(lines: Lines, state: AnyState, components: AnyComponents, move: int, samples: int) -> float:
    """The mean worth of a move over the chance that it draws on."""
    found = 0.0
    for sample in range(samples):
        found += sampled(lines, state, components, move, sample, samples)
        if not lines.luck.draws:
            return found / (sample + 1)
    return found / samples
