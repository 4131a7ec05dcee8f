"""A NumPy strategy, which decides for a whole batch of games at once. For Pig: hold at 20."""

import numpy as np
from numpy.typing import NDArray

from simlab.engine.batch import Choices
from simlab.games.pig.state import HOLD, ROLL


def choose_batch(choices: Choices) -> NDArray[np.int64]:
    return np.where(choices.states["at_stake"] >= 20, HOLD, ROLL)
