"""What a clause of an effect pays."""

from simlab.compiler.kernel import kernel
from simlab.config.effects import IF, PER
from simlab.kit.effects import ClauseRecord


@kernel
def payout(clause: ClauseRecord, measured: int) -> int:
    """How many of its reward a clause gives when its measure stands at `measured`."""
    times = 1
    if clause.test == PER:
        times = measured if clause.count == 1 else measured // clause.count
    elif clause.test == IF and measured < clause.count:
        times = 0
    return min(clause.amount * times, clause.most)
