"""The planner takes the policy's best few moves, lets the policy finish the turn after each, and asks the value.

Where the policy is sure, it looks at nothing. A deeper search plays the closest moves on through further turns.
"""

from typing import Annotated, Any

from simlab.bots.luck import imagine
from simlab.bots.network import GUMBEL_GRAIN, LOGIT, NETWORKS, foresee, noise_of, rank
from simlab.bots.reader import KINDS, is_sealed, kind_of, lead_of
from simlab.bots.style import STYLE, at_stage, liking, start_line
from simlab.compiler.kernel import kernel
from simlab.engine import rules as game
from simlab.engine.chance import TABLE, draw, rekey, scramble
from simlab.engine.records import (
    ANY_STATE,
    CHANCE,
    F64,
    FLAG,
    I64,
    MOVES,
    OVER,
    AnyComponents,
    AnyState,
    Chance,
    Moves,
    array,
    record,
    spaced_record,
)
from simlab.engine.standings import sides_of, standing

MAX_WIDTH = 12
LONGEST_TURN = 48
"""Moves of one seat in a row. A line that gets so far is judged there."""
STEP_WORK = 12
IMAGINING, KEYS = 1, 1 << 31
PRIOR = 0.25
"""What the policy's opinion counts for beside a line that met no chance."""
NOISY = 0.5
"""From this ratio of luck to the policy's error, a line is worth playing more than once."""
STEP_SAMPLES = 3
"""A line of one move is cheap and is all luck, so it is played so many times as often."""
LOWEST = -1e300

DIAL = record(
    heat=F64,  # of the noise on its choice
    daring=F64,  # of the noise on which other moves it looks at
    width=I64,
    samples=I64,  # of a line whose luck matters
    finalists=I64,
    close=F64,  # how far below the best a finalist may be
    turns=I64,  # of its own that a playout lasts, after this one
    playouts=I64,  # of each finalist
    stray=F64,  # the heat of a playout's moves. Without it, those that meet no chance would all be the same
    error=F64,  # the variance of the first look's error
    bias=F64,  # and of the error that all playouts share
    margin=array(F64, KINDS),  # how far below the policy's best move, by its kind, another is still looked at
)
"""How far a bot looks. Scores are logits."""
CANDIDATE = record(move=I64, logit=F64, first=F64, average=F64, merit=F64, work=I64)
PLANNER = spaced_record(
    dial=DIAL,
    spread=F64,  # how far final leads vary
    lead_weight=F64,  # what a spread of final lead is worth beside a win
    sharpness=F64,  # logits to a win
    luck_ratio=array(F64, KINDS),  # the variance of a line's luck over that of the policy's error
    stretch=array(F64, KINDS),  # the mean gap between two lines, for each logit between their moves
    mixed=FLAG,
    stepwise=FLAG,  # each move counts as a turn, where the whole game would otherwise be one
    guess_sways=FLAG,
    omniscient=FLAG,  # for training only: lines start from the truth
    always_sample=FLAG,  # and are played again even where luck is thought not to matter
    drew=FLAG,
    samples=I64,
    style=STYLE,
    candidate=array(CANDIDATE, MAX_WIDTH),
    luck=CHANCE,
    guess=ANY_STATE,
    world=ANY_STATE,
    moves=MOVES,
    networks=NETWORKS,
)
Planner = Annotated[Any, PLANNER]


@kernel
def banked(planner: Planner, lead: float) -> float:
    return planner.lead_weight * lead / planner.spread


@kernel
def worth(planner: Planner, state: AnyState, components: AnyComponents, seat: int) -> float:
    """A seat's share of the win above an even one, and its final lead: as they are, or as the value expects."""
    desk = planner.networks.desk
    if state.to_move != OVER:
        to_come = foresee(planner.networks, state, components, seat)
        return to_come + banked(planner, desk.lead)
    lead = lead_of(desk, state, components, seat)[1]
    even = 1 / max(sides_of(desk.rules, state.players), 2)
    return banked(planner, lead) + standing(desk.rules, desk.scores, state.players, seat)[1] - even


@kernel
def _rollout(planner: Planner, components: AnyComponents, move: int, salt: int, turns: int, heat: float) -> float:
    """From `planner.guess` to the end of the mover's turn, and of `turns` more.

    Where moves are mixed, what a move gives away shows only in the answers. So there it ends at the next choice.
    """
    networks, world, moves, seat = planner.networks, planner.world, planner.moves, planner.guess.to_move
    rules, liked = networks.desk.rules, 0.0
    game.copy_state(rules, world, planner.guess)
    if planner.style.biased:
        start_line(planner.style, rules, world)
    for step in range(LONGEST_TURN * (1 + (turns + planner.mixed) * world.players)):
        mover, round_number = world.to_move, world.round_number
        liked += planner.style.kind[kind_of(move)] * (mover == seat)
        game.apply(rules, world, components, move, planner.luck)
        networks.work += STEP_WORK
        turns -= mover == seat and (planner.stepwise or world.to_move != seat or world.round_number != round_number)
        if world.to_move == OVER or (turns < 0 and not planner.mixed):
            break
        game.legal_moves(rules, world, components, moves)
        if moves.count > 1 and turns < 0 and world.to_move == seat:
            break
        move = moves.move[rank(networks, world, components, moves, heat, salt + step) if moves.count > 1 else 0]
    planner.drew |= planner.luck.draws > 0
    judged = worth(planner, world, components, seat)
    if planner.style.biased:
        judged += (liked + liking(planner.style, world, networks.desk.scores, seat)) * planner.style.point
    return planner.sharpness * judged


@kernel
def _guess(planner: Planner, state: AnyState, components: AnyComponents, key: int) -> None:
    rules = planner.networks.desk.rules
    game.copy_state(rules, planner.guess, state)
    if rules.redeal and not planner.omniscient:
        rekey(planner.luck, key, 0, TABLE)
        game.redeal(rules, planner.guess, components, state.to_move, planner.luck)
        planner.drew |= planner.guess_sways and planner.luck.draws > 0


@kernel
def _pick_candidates(planner: Planner, moves: Moves, first: int, salt: int) -> int:
    dial, logits, count = planner.dial, planner.networks.logit, 0
    least = logits[first] * LOGIT - dial.margin[kind_of(moves.move[first])]
    while first >= 0:
        candidate = planner.candidate[count]
        candidate.move, candidate.logit, candidate.average, candidate.work = (
            moves.move[first],
            logits[first] * LOGIT,
            0.0,
            0,
        )
        logits[first], first, most, count = -(1 << 31), -1, least, count + 1
        for index in range(moves.count if count < dial.width else 0):
            if logits[index] * LOGIT > least:
                score = (
                    logits[index] * LOGIT + (dial.daring + LOGIT) * noise_of(moves.move[index], ~salt) / GUMBEL_GRAIN
                )
                if score > most:
                    first, most = index, score
    return count


@kernel
def _look(planner: Planner, state: AnyState, components: AnyComponents, count: int, key: int) -> None:
    """Give each candidate its merit. All meet the same guesses and the same luck."""
    kind, planner.drew = kind_of(planner.candidate[0].move), planner.mixed
    ratio = planner.luck_ratio[kind]
    samples, planner.samples = planner.dial.samples if ratio > NOISY or planner.always_sample else 1, 0
    samples *= STEP_SAMPLES if planner.stepwise else 1
    while planner.samples < (samples if planner.drew else 1):
        salt = scramble(key + planner.samples)
        _guess(planner, state, components, salt)
        for place in range(count):
            candidate, before = planner.candidate[place], planner.networks.work
            imagine(planner.luck, key, planner.samples, samples)
            judged = _rollout(planner, components, candidate.move, salt, 0, planner.mixed)
            candidate.first = candidate.first if planner.samples else judged
            candidate.average += (judged - candidate.average) / (planner.samples + 1)
            candidate.work += planner.networks.work - before
        planner.samples += 1
    weight = 1 / (1 + PRIOR + planner.drew * ratio / planner.samples)
    prior = PRIOR / (1 + PRIOR) + (1 / (1 + PRIOR) - weight) * planner.stretch[kind]
    for place in range(count):
        candidate = planner.candidate[place]
        candidate.merit = weight * candidate.average + prior * candidate.logit


@kernel
def _sort(planner: Planner, count: int) -> None:
    for last in range(1, count):
        for at in range(last, 0, -1):
            low, high = planner.candidate[at], planner.candidate[at - 1]
            if low.merit > high.merit:
                low.move, high.move, low.merit, high.merit = high.move, low.move, high.merit, low.merit


@kernel
def _deepen(planner: Planner, state: AnyState, components: AnyComponents, count: int, key: int) -> None:
    """Play the closest on. What the playouts find counts for as much as they agree with each other."""
    dial, leader, finalists, scatter = planner.dial, planner.candidate[0], 0, 0.0
    while finalists < min(count, dial.finalists) and planner.candidate[finalists].merit > leader.merit - dial.close:
        planner.candidate[finalists].average = 0.0
        finalists += 1
    if finalists < 2:
        return
    for playout in range(dial.playouts):
        if game.stopped(planner.networks.desk.rules):
            return
        salt, led = scramble(~key - playout), 0.0
        _guess(planner, state, components, salt)
        for place in range(finalists):
            imagine(planner.luck, key + 1, playout, dial.playouts)
            candidate = planner.candidate[place]
            judged = _rollout(planner, components, candidate.move, salt, dial.turns, max(dial.stray, planner.mixed))
            led = led if place else judged
            off = judged - led - candidate.average
            candidate.average += off / (playout + 1)
            scatter += off * (judged - led - candidate.average)
    doubt = scatter / ((finalists - 1) * (dial.playouts - 1) * dial.playouts) + dial.bias
    best = leader.merit
    for place in range(finalists):
        candidate = planner.candidate[place]
        candidate.merit += (best + candidate.average - candidate.merit) * dial.error / (dial.error + doubt)
    _sort(planner, finalists)


@kernel
def consider(planner: Planner, state: AnyState, components: AnyComponents, moves: Moves, key: int) -> int:
    """Fill `planner.candidate`, the policy's own choice first. Returns how many; one alone has not been looked at."""
    salt = scramble(key)
    first = rank(planner.networks, state, components, moves, planner.dial.heat + planner.mixed, salt)
    # A line through a choice that is made at once would know too much of the later answers, or too little.
    if planner.dial.width < 2 or (not planner.omniscient and is_sealed(planner.networks.desk, state)):
        planner.candidate[0].move = moves.move[first]
        return 1
    count = _pick_candidates(planner, moves, first, salt)
    if count > 1:
        at_stage(planner.style, state)
        _look(planner, state, components, count, key)
    return count


@kernel
def plan(planner: Planner, state: AnyState, components: AnyComponents, moves: Moves, chance: Chance) -> int:
    key = draw(chance, IMAGINING, KEYS)
    count = consider(planner, state, components, moves, key)
    if count > 1:
        for place in range(count * planner.mixed):
            planner.candidate[place].merit += noise_of(planner.candidate[place].move, scramble(key)) / GUMBEL_GRAIN
        _sort(planner, count)
        if planner.dial.finalists:
            _deepen(planner, state, components, count, key)
    return planner.candidate[0].move
