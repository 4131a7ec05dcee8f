"""Where the shipped data lives: inside the package in a wheel, beside it in a checkout."""

from pathlib import Path

_PACKAGE = Path(__file__).parent
_DATA = _PACKAGE if (_PACKAGE / "configs").is_dir() else _PACKAGE.parent

CONFIGS = _DATA / "configs"
STRATEGIES = _DATA / "strategies"
TEMPLATES = _PACKAGE / "templates"
