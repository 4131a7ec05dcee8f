"""A path as it was typed. cmd, Python and `--out=~/x` leave `~` for the program to expand."""

import os
from pathlib import Path

from simlab.errors import BadInput


def expanded(typed: str | Path) -> Path:
    """A lone name that only starts with `~`, as a label may, stays as it is."""
    path = Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's own raises for such a name)
    if len(path.parts) > 1 and path.parts[0].startswith("~") and not os.path.lexists(path.parts[0]):
        raise BadInput(f"{path.parts[0]} is nobody's home folder. For your own, start the path with ~/.")
    return path
