"""What stands in for the parts that a game leaves out: its features, its words and its invariants."""

from functools import cache
from typing import Annotated, Any

import numpy as np

from simlab.compiler.kernel import kernel
from simlab.engine.moves import FIELD, FIELD_BITS
from simlab.engine.records import ANY_STATE, MAX_SCORE_SOURCES, feature_record
from simlab.engine.views import blank_scores

SCORE_FEATURES = feature_record("points", "rival_points")
Features = Annotated[Any, SCORE_FEATURES]
LEDGER = describe_position = describe_move = None


@cache
def judging_by_score(score: Any, state_record: np.dtype, components_record: np.dtype) -> dict[str, Any]:
    """A position is as good as the scores would be if the game ended there."""

    @kernel
    def features(
        state: Annotated[Any, state_record], components: Annotated[Any, components_record], seat: int, found: Features
    ) -> None:
        scores = blank_scores()
        score(state, components, scores)
        found.rival_points = scores.bot
        for other in range(state.players):
            for source in range(MAX_SCORE_SOURCES):
                if other == seat:
                    found.points += scores.points[other, source]
                else:
                    found.rival_points += scores.points[other, source] / (state.players - 1)

    @kernel
    def progress(state: Annotated[Any, state_record], components: Annotated[Any, components_record]) -> float:
        return 0.0

    return {"FEATURES": SCORE_FEATURES, "features": features, "progress": progress}


def move_text(setup: Any, state: Any, move: int) -> str:
    parts = [str(move >> FIELD_BITS * place & FIELD) for place in range(4)]
    while parts[1:] and parts[-1] == "0":
        parts.pop()
    return f"Seat {state.to_move + 1} plays move {' '.join(parts)}"


def outcome_text(setup: Any, before: Any, move: int, after: Any) -> str:
    old = _fields(before)
    return ", ".join(f"{name} {value}" for name, value in _fields(after).items() if value != old[name])


def position_text(setup: Any, state: Any) -> str:
    return "\n".join(f"{name}: {value}" for name, value in _fields(state).items())


def check(setup: Any, state: Any) -> None:
    """A game that states no invariant breaks none."""


def _fields(state: Any) -> dict[str, str]:
    own = (name for name in state.dtype.names if name not in (*(ANY_STATE.names or ()), "log"))
    return {name: " ".join(str(state[name]).split()) for name in own}
