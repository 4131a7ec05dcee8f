"""Monte Carlo balance analysis for board-game designers. docs/python.md describes these names."""

from typing import TYPE_CHECKING, Any

from simlab.errors import BadInput, Failure
from simlab.version import __version__

if TYPE_CHECKING:
    from simlab.api import Finding, Run, check, open_run, run

__all__ = ["BadInput", "Failure", "Finding", "Run", "__version__", "check", "open_run", "run"]


def __getattr__(name: str) -> Any:
    """The API loads on first use, so that `simlab --help` stays quick."""
    if name not in __all__:
        raise AttributeError(f"module 'simlab' has no attribute {name!r}")
    from simlab import api

    return getattr(api, name)
