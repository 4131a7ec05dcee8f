"""What play needs of a lowered rulebook. A shipped game's is kept in the cache, as lowering it takes a second or two.

A designer's rules may draw on anything at all, so they are lowered at every start.
"""

import hashlib
import sys
import time
from dataclasses import dataclass
from functools import cache
from pathlib import Path
from typing import Any

from simlab.kit.lowering.program import FIRST_FAULT, LINE_SHIFT, Program
from simlab.kit.lowering.steps import PEEKS, Place
from simlab.kit.pieces.zones import Zone

_LEARNT = ("holds_seats", "indexed_by")
"""What lowering finds out about a field."""
_LOADED = time.time() - 10
"""A source that is newer than this may differ from the code that is running."""


@dataclass
class Lowered:
    named: dict[tuple[str, str], Place]
    messages: list[tuple[type, str]]
    lines: list[Place]
    picks: dict[int, Any]
    """What each `choose` is among, and what questions are about, by place in `_subjects`."""
    fields: list[dict[str, Any]]
    aspects: list[tuple[Any, int]]
    """What each is among, if anything, and in how many ways it counts."""
    hints_peek: bool
    """Whether a hint for the policy reads anything hidden."""
    setup_deals: bool
    """Whether `setup` deals cards to the seats."""
    code: bytes = b""
    """For this processor, once it has been compiled."""

    @classmethod
    def of(cls, program: Program) -> "Lowered":
        outline = program.outline
        hints = [each for kind in outline.kinds for each in kind.hints]
        hints += [each for each in outline.position_hints if each.only != "value"]
        hinted = (program.forms_of(outline.methods[each.name]) for each in hints)
        among, dealing = {id(each): key for key, each in outline._domains.items()}, program.forms_of(Zone._for_seat)
        return cls(
            program.named,
            list(program.messages),
            list(program.lines),
            {_subjects(outline).index(subject): kind for subject, kind in program.picks.items()},
            [{name: vars(each)[name] for name in _LEARNT if name in vars(each)} for each in outline.state.within()],
            [(None if domain is None else among[id(domain)], ways) for _, domain, ways, _ in program.aspects],
            any(not forms or any(each.first_to(PEEKS) for each in forms) for forms in hinted),
            any(each in dealing for form in program.forms_of(outline.methods.get("setup")) for each in form.reached()),
        )

    def fault(self, status: int) -> tuple[Place, type, str]:
        return self.lines[status >> LINE_SHIFT], *self.messages[status % (1 << LINE_SHIFT) - FIRST_FAULT]

    def keep(self, outline: Any) -> None:
        from simlab.compiler import cache as files

        if name := _name(outline):
            files.save(name, self)


def recalled(outline: Any) -> Lowered | None:
    """The outline is then as lowering would have left it."""
    if not (name := _name(outline)):
        return None
    from simlab.compiler import cache as files

    lowered: Lowered | None = files.load(name)
    if lowered:
        for place, kind in lowered.picks.items():
            _subjects(outline)[place].is_among(outline, kind)
        for layout, learnt in zip(outline.state.within(), lowered.fields, strict=True):
            vars(layout).update(learnt)
    return lowered


def _subjects(outline: Any) -> list[Any]:
    return [outline.about, *outline.kinds]


def _name(outline: Any) -> str:
    """Empty where nothing may be kept."""
    return f"{outline.rulebook.__module__}_{_sources()}" if outline.is_shipped and _sources() else ""


@cache
def _sources() -> str:
    from simlab.compiler.driver import machine

    digest = hashlib.sha256(f"{sys.version} {machine()}".encode())
    for path in sorted(Path(__file__).parents[2].rglob("*.py")):
        digest.update(bytes(path) + path.read_bytes())
        if path.stat().st_mtime > _LOADED:
            return ""
    return digest.hexdigest()[:32]
