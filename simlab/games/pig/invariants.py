"""What holds in every position of Pig."""

from simlab.games.pig.state import BUST, SIDES, State
from simlab.kit import OVER, Setup


def check(setup: Setup, state: State) -> None:
    goal = setup.components.goal
    assert state.at_stake >= 0 and state.at_stake != BUST
    assert state.score.min() >= 0 and state.score.max() < goal + SIDES
    assert state.to_move == OVER or state.score.max() < goal, "play went on past the goal"
