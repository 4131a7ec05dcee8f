"""Information-set Monte Carlo tree search, for any game and any number of players.

Each iteration guesses the hidden things afresh. The root's moves meet the same guesses and the same luck, and the
worse half is dropped in stages. Below the root a tree grows by UCB, widening from the move that scores most at once.
Past the tree the game is played to its end at random, so it needs no training. With `guided=0` no move is favoured.
"""

import math
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any

from simlab.bots.planner import KEYS, LOWEST
from simlab.bots.reader import kind_of
from simlab.bots.style import STYLE, at_stage, liking, load_style, start_line
from simlab.compiler.lanes import word_at
from simlab.engine import rules as game
from simlab.engine.chance import TABLE, rekey, scramble
from simlab.engine.kernels import draw, kernel
from simlab.engine.records import (
    ANY_STATE,
    CHANCE,
    F64,
    I64,
    MAX_MOVES,
    MAX_SEATS,
    MOVES,
    OVER,
    SCORES,
    AnyComponents,
    AnyState,
    Chance,
    Moves,
    array,
    bot_record,
    record,
)
from simlab.engine.setup import Setup
from simlab.engine.standings import standing, total
from simlab.engine.strategy import Bounded

MAX_ITERATIONS = 100_000
SLOTS = 1 << 19
"""Room for a node and two edges an iteration, with the table never near full."""
FEWEST_ROOT_MOVES, MAX_ROOT_MOVES = 6, 64
VISITS_FOR_A_ROOT_MOVE = 6
MAX_DEPTH = 64
MAX_PLAYOUT = 20_000
WIDENING = 4
"""A node tries one more move each time that its visits grow by this factor."""
EXPLORATION = 0.5
WIN_BONUS = 10
"""Points added to a playout that wins, and taken from one that loses."""
PLAYOUT_COST = 50
"""About how many of `greedy`'s decisions an iteration costs."""

OPTIONS = {"iterations": Bounded(1000, 1, MAX_ITERATIONS), "weights": "", "guided": Bounded(1, 0, 1)}
ENTRY = record(key=I64, search=I64, visits=I64, points=F64)
CANDIDATE = record(move=I64, points=F64)
BOT = bot_record(
    iterations=I64,
    guided=I64,
    style=STYLE,
    scores=SCORES,
    value=array(F64, MAX_MOVES),
    trial=ANY_STATE,
    world=ANY_STATE,
    luck=CHANCE,
    playout_chance=CHANCE,
    ordering=CHANCE,
    moves=MOVES,
    candidate=array(CANDIDATE, MAX_ROOT_MOVES),
    result=array(F64, MAX_SEATS),
    path=array(I64, MAX_DEPTH, 2),
    search=I64,
    key=I64,
    entries=I64,
    playouts=I64,
    result_sum=F64,
    result_squares=F64,
    entry=array(ENTRY, SLOTS),
)
Bot = Annotated[Any, BOT]


def prepare(bot: Bot, setup: Setup, options: Mapping[str, Any]) -> tuple[Path, ...]:
    return load_style(bot.style, options["weights"], setup)


def cost(bot: Bot) -> float:
    """About how many times slower than `greedy` it plays."""
    return float(bot.iterations * PLAYOUT_COST)


@kernel
def _slot(bot: Bot, key: int) -> int:
    """Where a node's or an edge's statistics are. What an earlier search left counts as empty."""
    slot = key & SLOTS - 1
    while bot.entry[slot].search == bot.search and bot.entry[slot].key != key:
        slot = slot + 1 & SLOTS - 1
    entry = bot.entry[slot]
    if entry.search != bot.search:
        entry.key, entry.search, entry.visits, entry.points = key, bot.search, 0, 0.0
        bot.entries += 1
    return slot


@kernel
def _situation(bot: Bot, path_key: int) -> int:
    """A node is the moves so far and the legal ones. Where nothing is hidden, it is the whole position too."""
    key = path_key
    for index in range(bot.moves.count):
        key = scramble(key + bot.moves.move[index])
    for offset in range(0, 0 if bot.rules.redeal else bot.rules.live_bytes - bot.world.unused_bytes - 7, 2):
        key = key * 31 + (word_at(bot.world, offset) & 0xFFFF)
    return scramble(key)


@kernel
def _lead(bot: Bot, players: int, seat: int) -> float:
    """Over the mean of the others, by `bot.scores`."""
    own, everyone = total(bot.rules, bot.scores, seat), 0
    for other in range(players):
        everyone += total(bot.rules, bot.scores, other)
    return own - (everyone - own + bot.scores.bot * (players == 1)) / max(players - 1, 1)


@kernel
def _value_moves(bot: Bot, state: AnyState, components: AnyComponents, moves: Moves, chance: Chance) -> None:
    """By the lead that each brings at once, with ties broken by lot."""
    for index in range(moves.count):
        bot.value[index] = draw(chance, 0, KEYS) / KEYS / MAX_SEATS
        if bot.guided:
            game.copy_state(bot.rules, bot.trial, state)
            game.apply(bot.rules, bot.trial, components, moves.move[index], chance)
            game.score(bot.rules, bot.trial, components, bot.scores)
            bot.value[index] += _lead(bot, state.players, state.to_move)


@kernel
def _take_best(bot: Bot, count: int) -> int:
    """The index of the best move not taken yet."""
    best = 0
    for index in range(count):
        if bot.value[index] > bot.value[best]:
            best = index
    bot.value[best] = LOWEST
    return best


@kernel
def _select(bot: Bot, node: int, visits: int) -> int:
    mean = bot.result_sum / bot.playouts
    spread = math.sqrt(max(bot.result_squares / bot.playouts - mean * mean, 0.0))
    width = min(2 + int(math.log(visits) / math.log(WIDENING)), bot.moves.count)
    chosen, best = 0, LOWEST
    for _ in range(width):
        index = _take_best(bot, bot.moves.count)
        edge = bot.entry[_slot(bot, scramble(node + bot.moves.move[index]))]
        if edge.visits == 0:
            return index
        bound = edge.points / edge.visits + EXPLORATION * spread * math.sqrt(math.log(visits) / edge.visits)
        if bound > best:
            chosen, best = index, bound
    return chosen


@kernel
def _play_out(bot: Bot, components: AnyComponents, key: int, seat: int) -> tuple[int, float]:
    """Down the tree, adding one node, then on at random.

    Returns how many edges `bot.path` holds, and what the seat's style makes of its moves.
    """
    world, depth, in_tree, liked = bot.world, 0, bot.entries < SLOTS // 2, 0.0
    for _ in range(MAX_PLAYOUT):
        if world.to_move == OVER:
            break
        game.legal_moves(bot.rules, world, components, bot.moves)
        index = draw(bot.playout_chance, 0, bot.moves.count)
        if bot.moves.count > 1 and in_tree:
            key = _situation(bot, key)
            node = bot.entry[_slot(bot, key)]
            if node.visits:
                rekey(bot.ordering, key, 0, TABLE)
                _value_moves(bot, world, components, bot.moves, bot.ordering)
                index = _select(bot, key, node.visits)
            node.visits += 1
            key = scramble(key + bot.moves.move[index])
            bot.path[depth, 0], bot.path[depth, 1] = _slot(bot, key), world.to_move
            depth += 1
            in_tree = node.visits > 1 and depth < MAX_DEPTH
        liked += bot.style.kind[kind_of(bot.moves.move[index])] * (world.to_move == seat)
        game.apply(bot.rules, world, components, bot.moves.move[index], bot.luck)
    return depth, liked


@kernel
def _iterate(bot: Bot, state: AnyState, components: AnyComponents, move: int, guess: int) -> float:
    rekey(bot.luck, guess, 0, TABLE)
    rekey(bot.playout_chance, guess, 1, TABLE)
    game.copy_state(bot.rules, bot.world, state)
    game.redeal(bot.rules, bot.world, components, state.to_move, bot.playout_chance)
    if bot.style.biased:
        start_line(bot.style, bot.rules, bot.world)
    game.apply(bot.rules, bot.world, components, move, bot.luck)
    depth, liked = _play_out(bot, components, scramble(move + bot.key), state.to_move)
    game.score(bot.rules, bot.world, components, bot.scores)
    for seat in range(state.players):
        won = standing(bot.rules, bot.scores, state.players, seat)[1]
        bot.result[seat] = _lead(bot, state.players, seat) + WIN_BONUS * (2 * won - 1)
    bot.result[state.to_move] += (
        liked + bot.style.kind[kind_of(move)] + liking(bot.style, bot.world, bot.scores, state.to_move)
    )
    for step in range(depth):
        edge = bot.entry[bot.path[step, 0]]
        edge.visits += 1
        edge.points += bot.result[bot.path[step, 1]]
    result = bot.result[state.to_move]
    bot.playouts += 1
    bot.result_sum += result
    bot.result_squares += result * result
    return result


@kernel
def _start(bot: Bot, state: AnyState, components: AnyComponents, moves: Moves) -> int:
    """Forget the last search, and pick the root's candidates. Returns how many."""
    bot.search += 1
    bot.entries = bot.playouts = 0
    bot.result_sum = bot.result_squares = 0.0
    bot.key = draw(bot.chance, 0, KEYS)
    at_stage(bot.style, state)
    _value_moves(bot, state, components, moves, bot.chance)
    count = min(
        moves.count, MAX_ROOT_MOVES, bot.iterations, max(FEWEST_ROOT_MOVES, bot.iterations // VISITS_FOR_A_ROOT_MOVE)
    )
    for rank in range(count):
        bot.candidate[rank].move, bot.candidate[rank].points = moves.move[_take_best(bot, moves.count)], 0.0
    return count


@kernel
def _rank(bot: Bot, count: int) -> None:
    for last in range(1, count):
        for at in range(last, 0, -1):
            low, high = bot.candidate[at], bot.candidate[at - 1]
            if low.points > high.points:
                low.move, high.move, low.points, high.points = high.move, low.move, high.points, low.points


@kernel
def choose(state: AnyState, components: AnyComponents, moves: Moves, bot: Bot) -> int:
    count = _start(bot, state, components, moves)
    while count > 1:
        stages_left = math.ceil(math.log2(count))
        for _ in range(max((bot.iterations - bot.playouts) // (stages_left * count), 1)):
            guess = draw(bot.chance, 0, KEYS)
            for rank in range(count):
                if game.stopped(bot.rules):
                    return moves.move[0]
                bot.candidate[rank].points += _iterate(bot, state, components, bot.candidate[rank].move, guess)
        _rank(bot, count)
        count = (count + 1) // 2
    return bot.candidate[0].move
