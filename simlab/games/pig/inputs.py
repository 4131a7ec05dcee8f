"""What the bots are told of Pig."""

from simlab.games.pig.state import HOLD, ROLL
from simlab.kit.inputs import ANY_SIZE, Input, Inputs

INPUTS = Inputs([Input("score at_stake", ANY_SIZE)], by_seat=["score"], kinds={"roll": ROLL, "hold": HOLD})
