"""The pieces that the shipped games share, each against the obvious way to do it."""

import random
import subprocess
import sys
from typing import Annotated, Any

import pytest

from simlab.engine.records import CHANCE, MOVES
from simlab.kit import FLAG, I8, I64, array, blank, kernel, log_record, offer, pack, packed, record, state_record
from simlab.kit.moves import Kind, applier, move_words, offerer
from simlab.kit.purses import lanes_of, sums_of
from simlab.kit.records import TASK
from simlab.kit.tasks import pusher_of, stack_of

HOUSE, COMPONENTS = record(coins=I64), record(wage=I64)
STATE = state_record(log_record(2), house=array(HOUSE, 2), overflowed=FLAG, tasks=I8, task=array(TASK, 3))
State, Components, House = Annotated[Any, STATE], Annotated[Any, COMPONENTS], Annotated[Any, HOUSE]
WORK, GIVE, UNDECLARED = range(3)
push, (top, pop, count_down) = pusher_of(STATE), stack_of(STATE)


@kernel
def work(components: Components, house: House, days: int) -> None:
    house.coins += days * components.wage


def give(state, seat, coins, to):
    state.house[seat].coins -= coins
    state.house[to].coins += coins


KINDS = {
    WORK: Kind((work, count_down), lambda house, task, days: f"works {days} of {task.count} days, with {house.coins}"),
    GIVE: Kind(give, "A gift is made"),
}


@pytest.fixture
def state():
    state = blank(STATE)
    state.to_move = 1
    push(state, WORK, 1, 7, 2)
    return state


def test_a_move_runs_its_kinds_steps_for_the_seat_to_move(state):
    make, components = applier(KINDS, State, Components), blank(COMPONENTS)
    components.wage = 5
    make(state, components, pack(WORK, 3), blank(CHANCE))
    make(state, components, pack(GIVE, 4, 0), blank(CHANCE))
    assert state.house["coins"].tolist() == [4, 11] and state.task[0].count == 1
    with pytest.raises(ValueError, match="no such kind"):
        make(state, components, pack(UNDECLARED), blank(CHANCE))


def test_offers_come_in_the_order_of_their_steps(state):
    moves, offers = blank(MOVES), {0: GIVE, 1: (lambda task, moves: offer(moves, WORK, task.subject), GIVE)}
    offerer(offers, State, Components)(1, state, blank(COMPONENTS), moves)
    assert moves.move[: moves.count].tolist() == [pack(WORK, 7), pack(GIVE)]


def test_words_follow_the_mover_unless_they_start_with_a_capital(state):
    assert move_words(KINDS, None, state, pack(WORK, 1)) == "Seat 2 works 1 of 2 days, with 0"
    assert move_words(KINDS, None, state, pack(WORK, 1), "Livia") == "Livia works 1 of 2 days, with 0"
    assert move_words(KINDS, None, state, pack(GIVE)) == "A gift is made"


def test_a_step_that_asks_for_too_much_is_named():
    with pytest.raises(TypeError, match="give asks for coins, to"):
        offerer({0: give}, State, Components)


def test_a_task_goes_with_the_last_of_its_count_and_a_full_stack_says_so(state):
    push(state, GIVE, 0, 0, 3)
    count_down(state, 2)
    assert state.tasks == 2
    count_down(state)
    assert state.tasks == 1
    for subject in range(3):
        assert not state.overflowed
        push(state, GIVE, 0, subject)
    assert state.overflowed and state.task["subject"].tolist() == [7, 0, 1]


@pytest.mark.parametrize(("goods", "bits"), [(7, 9), (5, 8), (7, 7)])
def test_a_packed_bill_agrees_with_a_list(goods, bits):
    (bill_for, amount_in), (lacking, size_of), chance = lanes_of(bits), sums_of(goods, bits), random.Random(0)
    for _ in range(200):
        bill, purse = ([chance.randrange(10) for _ in range(goods)] for _ in range(2))
        short = [max(asked - held, 0) for asked, held in zip(bill, purse, strict=True)]
        found = lacking(sum(map(bill_for, range(goods), bill)), packed(purse, bits))
        assert [amount_in(found, good) for good in range(goods)] == short and size_of(found) == sum(short)


def test_lanes_that_reach_the_sign_are_refused():
    with pytest.raises(ValueError, match="63 bits"):
        sums_of(4, 16)


def test_loading_the_kernels_rebinds_no_name_of_the_kit():
    code = "import simlab.kit as k; old = dict(vars(k)); k.kernel; print(*(n for n in old if vars(k)[n] is not old[n]))"
    assert subprocess.run([sys.executable, "-c", code], capture_output=True, text=True, check=True).stdout == "\n"
