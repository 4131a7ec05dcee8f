"""Information-set Monte Carlo tree search, for any game and any number of players.

Each iteration guesses the hidden things afresh. The root's moves meet the same guesses and the same luck, and the
worse half is dropped in stages. Below the root a tree grows by UCB, widening from the move that `greedy` likes best.
Past the tree `greedy` plays on to the start of a later round, or to the end. With `guided=0` no move is favoured
below the root, and those past the tree are random.
"""

import math
from typing import Annotated, Any

from simlab.bots.judge import JUDGE, KEYS, blend, evaluate, outcome, prepare_judge, value_moves
from simlab.engine import rules as game
from simlab.engine.chance import TABLE, rekey, scramble
from simlab.engine.kernels import draw, kernel
from simlab.engine.records import (
    ANY_STATE,
    CHANCE,
    F64,
    I64,
    MAX_SEATS,
    MOVES,
    OVER,
    AnyComponents,
    AnyState,
    Moves,
    array,
    bot_record,
    record,
)
from simlab.engine.standings import total
from simlab.engine.strategy import Bounded

MAX_ITERATIONS = 100_000
SLOTS = 1 << 19
"""Room for a node and two edges an iteration, with the table never near full."""
FEWEST_ROOT_MOVES, MAX_ROOT_MOVES = 6, 16
VISITS_FOR_A_ROOT_MOVE = 12
MAX_DEPTH = 64
MAX_PLAYOUT = 20_000
WIDENING = 4
"""A node tries one more move each time that its visits grow by this factor."""
EXPLORATION = 0.5
VALUE_GRAIN = 1024.0
SHORT_PLAYOUT, WHOLE_PLAYOUT = 45, 150
"""About how many of `greedy`'s decisions an iteration costs."""
LOWEST = -1e300

OPTIONS = {"iterations": Bounded(1000, 1, MAX_ITERATIONS), "weights": "", "guided": Bounded(1, 0, 1)}
ENTRY = record(key=I64, search=I64, visits=I64, points=F64)
CANDIDATE = record(move=I64, points=F64)
BOT = bot_record(
    iterations=I64,
    guided=I64,
    judge=JUDGE,
    world=ANY_STATE,
    luck=CHANCE,
    playout_chance=CHANCE,
    moves=MOVES,
    candidate=array(CANDIDATE, MAX_ROOT_MOVES),
    result=array(F64, MAX_SEATS),
    path=array(I64, MAX_DEPTH, 2),
    search=I64,
    entries=I64,
    last_round=I64,
    playouts=I64,
    result_sum=F64,
    result_squares=F64,
    entry=array(ENTRY, SLOTS),
)
Bot = Annotated[Any, BOT]
prepare = prepare_judge


def cost(bot: Bot) -> float:
    """About how many times slower than `greedy` it plays."""
    return float(bot.iterations * (SHORT_PLAYOUT if bot.judge.horizon else WHOLE_PLAYOUT))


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
    """A node is the moves so far, and the choice as its mover sees it: the legal moves and their values."""
    key = path_key
    for index in range(bot.moves.count):
        key = scramble(key + bot.moves.move[index]) + int(bot.judge.value[index] * VALUE_GRAIN)
    return scramble(key)


@kernel
def _value_alike(bot: Bot, components: AnyComponents) -> None:
    """Unguided, every move has the position's own value, which still tells one node from another."""
    value = evaluate(bot.judge, bot.rules, bot.world, components, bot.world.to_move)
    for index in range(bot.moves.count):
        bot.judge.value[index] = value


@kernel
def _take_best(bot: Bot, count: int) -> tuple[int, float]:
    """The index and the value of the best move not taken yet."""
    best = 0
    for index in range(count):
        if bot.judge.value[index] > bot.judge.value[best]:
            best = index
    value, bot.judge.value[best] = bot.judge.value[best], LOWEST
    return best, value


@kernel
def _select(bot: Bot, node: int, visits: int, favourite: int) -> int:
    mean = bot.result_sum / bot.playouts
    spread = math.sqrt(max(bot.result_squares / bot.playouts - mean * mean, 0.0))
    width = min(1 + int(math.log(visits) / math.log(WIDENING)), bot.moves.count)
    chosen, best = favourite, LOWEST
    bot.judge.value[favourite] = -LOWEST
    for _ in range(width):
        index = _take_best(bot, bot.moves.count)[0]
        edge = bot.entry[_slot(bot, scramble(node + bot.moves.move[index]))]
        if edge.visits == 0:
            return index
        bound = edge.points / edge.visits + EXPLORATION * spread * math.sqrt(math.log(visits) / edge.visits)
        if bound > best:
            chosen, best = index, bound
    return chosen


@kernel
def _judge_leaf(bot: Bot, components: AnyComponents) -> None:
    """Each seat's lead over the mean of the others: in points if the game has ended, else by the evaluation."""
    judge, world, everyone = bot.judge, bot.world, 0.0
    going = world.to_move != OVER
    if going:
        blend(judge, bot.rules, world, components)
    else:
        game.score(bot.rules, world, components, judge.scores)
    for seat in range(world.players):
        if going:
            bot.result[seat] = evaluate(judge, bot.rules, world, components, seat)
        else:
            bot.result[seat] = total(bot.rules, judge.scores, seat) - judge.scores.bot
        everyone += bot.result[seat]
    for seat in range(world.players):
        bot.result[seat] -= (everyone - bot.result[seat]) / max(world.players - 1, 1)
        if world.to_move == OVER:
            bot.result[seat] += judge.win_bonus * outcome(judge, bot.rules, world, components, seat)


@kernel
def _play_out(bot: Bot, components: AnyComponents, key: int) -> int:
    """Down the tree, adding one node, then on greedily. Returns how many edges `bot.path` holds."""
    world, depth, in_tree = bot.world, 0, bot.entries < SLOTS // 2
    for _ in range(MAX_PLAYOUT):
        if world.to_move == OVER or 0 < bot.last_round < world.round_number:
            break
        game.legal_moves(bot.rules, world, components, bot.moves)
        index = 0
        if bot.moves.count > 1 and bot.guided:
            index = value_moves(bot.judge, bot.rules, world, components, bot.moves, bot.playout_chance)
        elif not bot.guided:
            index = draw(bot.playout_chance, 0, bot.moves.count)
        if bot.moves.count > 1 and in_tree:
            if not bot.guided:
                _value_alike(bot, components)
            key = _situation(bot, key)
            node = bot.entry[_slot(bot, key)]
            if node.visits:
                index = _select(bot, key, node.visits, index)
            node.visits += 1
            key = scramble(key + bot.moves.move[index])
            bot.path[depth, 0], bot.path[depth, 1] = _slot(bot, key), world.to_move
            depth += 1
            in_tree = node.visits > 1 and depth < MAX_DEPTH
        game.apply(bot.rules, world, components, bot.moves.move[index], bot.luck)
    return depth


@kernel
def _iterate(bot: Bot, state: AnyState, components: AnyComponents, move: int, guess: int) -> float:
    rekey(bot.luck, guess, 0, TABLE)
    rekey(bot.playout_chance, guess, 1, TABLE)
    game.copy_state(bot.rules, bot.world, state)
    game.redeal(bot.rules, bot.world, components, state.to_move, bot.playout_chance)
    game.apply(bot.rules, bot.world, components, move, bot.luck)
    depth = _play_out(bot, components, scramble(move))
    _judge_leaf(bot, components)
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
    to_the_end = bot.judge.horizon == 0 or game.progress(bot.rules, state, components) >= bot.judge.endgame
    bot.last_round = 0 if to_the_end else state.round_number + bot.judge.horizon - 1
    value_moves(bot.judge, bot.rules, state, components, moves, bot.chance)
    count = min(
        moves.count, MAX_ROOT_MOVES, bot.iterations, max(FEWEST_ROOT_MOVES, bot.iterations // VISITS_FOR_A_ROOT_MOVE)
    )
    for rank in range(count):
        index, value = _take_best(bot, moves.count)
        bot.candidate[rank].move, bot.candidate[rank].points = moves.move[index], bot.judge.trust * value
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
