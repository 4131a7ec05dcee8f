"""Where the shipped data lives, and a path as it was typed."""

import os
from pathlib import Path

from simlab.errors import BadInput

_PACKAGE = Path(__file__).parent
_DATA = _PACKAGE if (_PACKAGE / "configs").is_dir() else _PACKAGE.parent
"""Inside the package in a wheel, and beside it in a checkout."""

CONFIGS = _DATA / "configs"
STRATEGIES = _DATA / "strategies"
TEMPLATES = _PACKAGE / "templates"


def expanded(typed: str | Path) -> Path:
    """cmd, Python and `--out=~/x` leave `~` to the program. A lone name that only starts with `~` stays as it is."""
    path = Path(os.path.expanduser(typed))  # noqa: PTH111 (Path's own raises for such a name)
    if len(path.parts) > 1 and path.parts[0].startswith("~") and not os.path.lexists(path.parts[0]):
        raise BadInput(f"{path.parts[0]} is nobody's home folder. For your own, start the path with ~/.")
    return path
