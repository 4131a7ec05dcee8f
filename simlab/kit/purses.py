"""Bills and purses as one integer each, with a lane of bits for each good, so that all are compared in one go."""

from collections.abc import Callable

from simlab.compiler.kernel import kernel


def lanes_of(bits: int) -> tuple[Callable[[int, int], int], Callable[[int, int], int]]:
    """The kernels `bill_for` and `amount_in`, for lanes of so many bits."""

    @kernel
    def bill_for(good: int, amount: int) -> int:
        return amount << good * bits

    @kernel
    def amount_in(bill: int, good: int) -> int:
        return bill >> good * bits & (1 << bits) - 1

    return bill_for, amount_in


def sums_of(goods: int, bits: int) -> tuple[Callable[[int, int], int], Callable[[int], int]]:
    """The kernels `lacking` and `size_of`, which see only the first `goods` lanes. No amount may use its top bit."""
    if goods * bits > 63:
        raise ValueError(f"{goods} lanes of {bits} bits do not fit in 63 bits.")
    ones = sum(1 << good * bits for good in range(goods))
    guards = ones << bits - 1

    @kernel
    def lacking(bill: int, purse: int) -> int:
        """The part of the bill that the purse leaves open."""
        difference = (bill | guards) - purse
        short = difference & guards  # a lane keeps its guard unless more is held than is asked for
        return difference & short - (short >> bits - 1)

    @kernel
    def size_of(bill: int) -> int:
        """The multiplication adds every lane into the last, where the sum must fit."""
        return bill * ones >> (goods - 1) * bits & (1 << bits) - 1

    return lacking, size_of
