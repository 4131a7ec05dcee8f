"""The short cuts of the loop, against the long way round."""

import pytest

from simlab.checks.conformance import table_for
from simlab.engine.kernels import offer, offer_if
from simlab.engine.loop import AT_RANDOM
from simlab.engine.records import (
    CACHE_LINE,
    I8,
    I64,
    MOVES,
    address_of,
    array,
    blank,
    copy_of,
    spaced_record,
)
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
    general.loop.play_out = 0
    quick, slow = bound.play(range(500)), general.play(range(500))
    assert bound.loop.play_out and quick.states.tobytes() == slow.states.tobytes()
    assert all((quick.matches[name] == slow.matches[name]).all() for name in ("decisions", "steps", "win"))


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
