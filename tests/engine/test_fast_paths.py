"""The short cuts of the loop and of `greedy`, against the long way round."""

import numpy as np
import pytest

from simlab.checks.conformance import table_for
from simlab.engine.kernels import offer, offer_if
from simlab.engine.loop import AT_RANDOM
from simlab.engine.records import (
    CACHE_LINE,
    CHANCE,
    I8,
    I64,
    MOVES,
    OVER,
    address_of,
    array,
    blank,
    copy_of,
    spaced_record,
)
from simlab.engine.replay import steps
from tests.support import play_games, setup_of

OWN_RANDOM = """from simlab.engine.kernels import draw, kernel
from simlab.engine.records import AnyBot, AnyComponents, AnyState, Moves
@kernel
def choose(state: AnyState, components: AnyComponents, moves: Moves, bot: AnyBot) -> int:
    return moves.move[draw(bot.chance, 0, moves.count)]
"""


@pytest.mark.parametrize("name", ["pig", "roma"])
@pytest.mark.parametrize("options", ["", ":mistakes=0.3"])
def test_random_plays_the_same_games_as_a_strategy_that_is_shown_each_position(name, options, tmp_path):
    (tmp_path / "own.py").write_text(OWN_RANDOM)
    quick, slow = (
        play_games(setup_of(name), [f"{spec}{options}", "greedy"], 200) for spec in ("random", tmp_path / "own.py")
    )
    assert quick.states.tobytes() == slow.states.tobytes()
    assert (quick.matches["decisions"] == slow.matches["decisions"]).all()


def test_the_loop_draws_for_random_itself():
    assert table_for(setup_of("pig"), "random").loop.strategy[0].code == AT_RANDOM


@pytest.mark.parametrize("sets", [(), ("round_cap=3",)])
def test_a_loop_bound_to_the_rules_plays_the_same_games(sets):
    bound, general = (table_for(setup_of("pig", sets=sets), "random") for _ in range(2))
    bound.bind()
    quick, slow = bound.play(range(500)), general.play(range(500))
    assert bound.loop.play_out and quick.states.tobytes() == slow.states.tobytes()
    assert all((quick.matches[name] == slow.matches[name]).all() for name in ("decisions", "steps", "win"))


def test_greedy_takes_a_best_move_by_the_weights_of_the_moment():
    setup = setup_of("rome-and-roll", 2)
    table, rules, judging = table_for(setup, "greedy"), setup.game.module("rules"), setup.game.module("features")
    weights, stages = table.bots[0].judge.weights[: len(judging.FEATURES.names)], set()
    for step in steps(table, table.deal([0])):
        if step.chosen and step.after.to_move != OVER:
            late, moves, values = judging.progress(step.before, table.components), table.legal_moves(step.before), []
            for move in moves:
                after, found = copy_of(step.before), blank(judging.FEATURES)
                rules.apply(after, table.components, move, blank(CHANCE))
                judging.features(after, table.components, int(step.before.to_move), found)
                values.append(np.array(found.tolist()) @ weights @ (1 - late, late))
            assert table.bots[0].judge.value[: len(moves)] == pytest.approx(values)
            assert values[moves.index(step.move)] == pytest.approx(max(values))
            stages.add(late)
    assert len(stages) > 5


def test_a_move_offered_on_a_condition_is_listed_only_if_it_holds():
    quick, slow = blank(MOVES), blank(MOVES)
    for kind, legal in enumerate([False, True, True, False, True, False]):
        offer_if(quick, legal, kind, 1, 2, 3)
        if legal:
            offer(slow, kind, 1, 2, 3)
    assert quick.move[: quick.count].tolist() == slow.move[: slow.count].tolist()


def test_large_fields_start_on_cache_lines_in_a_record_and_in_its_copy():
    original = blank(spaced_record(flag=I8, large=array(I64, 9), number=I64, next_large=array(I8, 70)))
    original.large, original.number = range(9), 7
    copy = copy_of(original)
    assert copy.tobytes() == original.tobytes() and address_of(copy) != address_of(original)
    for each in (original, copy):
        assert address_of(each.large) % CACHE_LINE == address_of(each.next_large) % CACHE_LINE == 0
