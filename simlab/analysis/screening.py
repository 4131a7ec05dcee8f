"""Which of many keys matter, from configs that each move some of them. `steps` is by config and key."""

from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

Array = NDArray[np.float64]
RIDGE = 0.1
"""So that a key which never moved, or always with another, still gets a slope."""


class Slopes(NamedTuple):
    values: Array
    """By key and outcome."""
    covariance: Array
    """Between the keys, for any one outcome."""


def likeliest(steps: Array, outcomes: Array, count: int) -> list[int]:
    """Forward selection: each next key explains most of what the earlier ones leave. It takes few configs a key."""
    steps, left, chosen = steps - steps.mean(axis=0), outcomes - outcomes.mean(axis=0), list[int]()
    for _ in range(min(count, steps.shape[1])):
        sizes = (steps**2).sum(axis=0) + RIDGE
        gains = ((steps.T @ left) ** 2).sum(axis=1) / sizes
        gains[chosen] = -1
        chosen.append(best := int(gains.argmax()))
        along = steps[:, [best]] / np.sqrt(sizes[best])
        steps, left = steps - along @ (along.T @ steps), left - along @ (along.T @ left)
    return chosen


def slopes(steps: Array, outcomes: Array) -> Slopes:
    """Least squares, for outcomes that are differences and so have no constant."""
    inverse = np.linalg.inv(steps.T @ steps + RIDGE * np.eye(steps.shape[1]))
    values = inverse @ steps.T @ outcomes
    noise = ((outcomes - steps @ values) ** 2).mean(axis=1).sum() / max(len(steps) - steps.shape[1], 1)
    return Slopes(values, inverse * noise)
