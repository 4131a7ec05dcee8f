"""What a clause of an effect pays."""

from simlab.config.effects import IF, PER
from simlab.engine.effects import ClauseRecord
from simlab.engine.native.kernel import kernel


@kernel
def payout(clause: ClauseRecord, measured: int) -> int:
    """How many of its reward a clause gives when its measure stands at `measured`."""
    times = 1
    if clause.test == PER:
        times = measured if clause.count == 1 else measured // clause.count
    elif clause.test == IF and measured < clause.count:
        times = 0
    return min(clause.amount * times, clause.most)
