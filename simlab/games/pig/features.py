"""What `greedy` looks at in Pig."""

from typing import Annotated, Any

from simlab.games.pig.state import Components, State
from simlab.kit import feature_record, kernel

FEATURES = feature_record("banked", "rival_banked", "on_turn", "at_stake", "at_stake_by_lead", "winning_total")
Features = Annotated[Any, FEATURES]


@kernel
def progress(state: State, components: Components) -> float:
    return max(state.score[0], state.score[1]) / components.goal


@kernel
def features(state: State, components: Components, seat: int, found: Features) -> None:
    own, rival = state.score[seat], state.score[1 - seat]
    found.banked, found.rival_banked = own, rival
    if state.to_move == seat:
        found.on_turn, found.at_stake = 1, state.at_stake
        found.at_stake_by_lead = state.at_stake * (own - rival) / components.goal
        found.winning_total = own + state.at_stake >= components.goal
