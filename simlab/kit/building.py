"""From a config's values to the fields of the components. Loads no Numba."""

from collections.abc import Iterable
from typing import Any

from simlab.config.schema import Model


def mask_of(flags: Iterable[object]) -> int:
    return sum(1 << at for at, flag in enumerate(flags) if flag)


def packed(amounts: Iterable[int], bits: int) -> int:
    """A bill or a purse, as `simlab.kit.purses` reads it."""
    return sum(amount << good * bits for good, amount in enumerate(amounts))


def copy_settings(components: Any, *sections: Model) -> None:
    """Each whole number and each switch that the components have a field of the same name for."""
    for section in sections:
        for name, value in section:
            if isinstance(value, int) and name in components.dtype.names:
                components[name] = value
