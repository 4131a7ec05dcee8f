"""Mistakes in a config, which are gathered so that one message can name them all."""

from collections.abc import Sequence

from simlab.errors import BadInput
from simlab.notices import escaped

MOST_SHOWN = 20
MOST_GATHERED = 200
"""With this many it is probably the wrong file, and reading stops."""


class Mistake(BadInput):
    """`key` names the value, row or table at fault, if it is known, and `alike` the others that the message covers."""

    def __init__(self, message: str, key: str = "", alike: Sequence[str] = ()) -> None:
        super().__init__(escaped(message))
        self.key, self.alike = key, alike


class Mistakes(BadInput):
    def __init__(self, found: Sequence[Mistake]) -> None:
        super().__init__(found)
        self.found = list(found)

    def __str__(self) -> str:
        more = len(self.found) - MOST_SHOWN
        rest = [f"... and {more} more. `simlab check` lists them."] if more > 0 else []
        return "\n".join([*map(str, self.found[:MOST_SHOWN]), *rest])
