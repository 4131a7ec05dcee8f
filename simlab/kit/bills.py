"""Costs and holdings packed into one integer each, with a field for each good, so that all are compared in one go."""

from simlab.compiler.kernel import kernel


def guards_for(fields: int, field_bits: int) -> int:
    """The top bit of each field, which no amount may reach."""
    return sum(1 << (field + 1) * field_bits - 1 for field in range(fields))


@kernel
def shortfall(bill: int, purse: int, guards: int, field_bits: int) -> int:
    """The part of the bill that the purse leaves open, field by field."""
    difference = (bill | guards) - purse
    short = difference & guards  # a field keeps its guard unless more is held than is asked for
    return difference & short - (short >> field_bits - 1)
