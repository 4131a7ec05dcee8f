"""What the engine knows of whoever takes a seat. `simlab.bots.loading` makes one."""

import hashlib
from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cached_property
from pathlib import Path
from types import ModuleType
from typing import Any, NamedTuple

from simlab.config.reading.files import read_text
from simlab.engine.own_code import mark_of
from simlab.paths import STRATEGIES

MISTAKES, EXAMPLES = "mistakes", "examples"
PLAIN_PYTHON_COST = 100.0


class Bounded(NamedTuple):
    """An entry in a strategy's OPTIONS that has a range. A bare default will do for one that has none."""

    default: float
    low: float
    high: float


@dataclass(frozen=True)
class Strategy:
    name: str
    """As reports show it."""
    spec: str
    """What `load_strategy` needs to load it again, from any folder."""
    path: Path
    module: ModuleType
    options: Mapping[str, Any]
    bot: Any
    """Its memory, as `prepare` left it. Each thread plays with a copy."""
    sources: tuple[Path, ...]
    """Its file, its helpers, and the files that `prepare` says it read."""
    variety: str = ""
    """What else decides how it plays, such as the digest of its networks."""
    is_rung: bool = False
    """Whether it is one of the ladder's."""
    loaded: dict[Path, bytes] = field(default_factory=dict, repr=False)
    """The other files that its code loads."""

    @property
    def compiled(self) -> bool:
        return hasattr(type(getattr(self.module, "choose", None)), "fingerprint")

    @property
    def learns(self) -> bool:
        """Whether it plays by networks."""
        return "planner" in self.bot.dtype.names

    @property
    def trusted(self) -> bool:
        """Whether it is one of simlab's own that reads only what its seat can see."""
        return hasattr(self.module, "_trusted") and bool(self.module._trusted(self.bot))

    @property
    def cost(self) -> float:
        """About how many times slower than `greedy` it plays."""
        if hasattr(self.module, "cost"):
            return float(self.module.cost(self.bot))
        return 1.0 if self.compiled or hasattr(self.module, "choose_batch") else PLAIN_PYTHON_COST

    @cached_property
    def digest(self) -> str:
        """One of simlab's own is known by its `VERSION`, which goes up when it plays differently."""
        if self.path.is_relative_to(STRATEGIES) and self.path.parent.name != EXAMPLES:
            styles = [read_text(each) for each in self.sources if each.suffix != ".py"]
            return digest_of(f"{self.path.stem} {getattr(self.module, 'VERSION', 1)}", *styles, self.variety)
        return digest_of(*map(read_text, self.sources), self.variety, mark_of(self.loaded))


def digest_of(*texts: str) -> str:
    return hashlib.sha256("".join(texts).encode()).hexdigest()[:16]
