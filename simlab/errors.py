"""The two ways a command ends badly, and the name matching that their messages lean on."""

import difflib
import os
import re
from collections.abc import Iterable
from functools import lru_cache
from pathlib import Path

_SPELLINGS = (
    (re.compile(r"(arm|behavi|col|fav|flav|harb|hon|lab|neighb|rum|splend|val|vig)our"), r"\1or"),
    (re.compile(r"(def|lic|off)ence"), r"\1ense"),
    (re.compile(r"(cent|fib|lit|met|sab|scept|theat)re(?=s?(\b|_))"), r"\1er"),
    (re.compile(r"grey"), "gray"),
)
_IN_USE = (32, 33)
"""Windows' codes for a file that another program has open, or has locked."""


class BadInput(Exception):
    """The user asked for something that cannot be done. The message names the cause and the remedy."""


class Failure(Exception):
    """Valid work could not be finished: a strategy raised, a rule broke, a file could not be written."""


def trouble(error: OSError) -> str:
    """Why a file could not be read or written. Windows refuses one that a spreadsheet has open, as if by permission."""
    path = Path(str(error.filename2 or error.filename or ""))
    ours = os.path.isfile(path) and os.access(path, os.R_OK | os.W_OK) and os.access(path.parent, os.W_OK)  # noqa: PTH113
    if isinstance(error, PermissionError) and (ours or getattr(error, "winerror", None) in _IN_USE):
        return "it is open in Excel or another program. Close it there"
    return error.strerror or str(error)


@lru_cache(maxsize=1 << 14)
def plain(name: str) -> str:
    """`name` as it is compared: any letter case, with `-`, `_` and spaces alike."""
    return re.sub(r"[-_\s]+", "_", name.strip().casefold())


@lru_cache(maxsize=1 << 14)
def respelt(name: str) -> str:
    """A plain name in American spelling, so that `colour` and `color` compare equal."""
    for british, american in _SPELLINGS:
        name = british.sub(american, name)
    return name


def suggest(name: str, valid: Iterable[str]) -> str:
    """A sentence with the valid names nearest to `name`, or the whole list if none is near."""
    names = {plain(each): each for each in valid}
    near = [names[each] for each in difflib.get_close_matches(plain(name), names, n=3, cutoff=0.6)]
    if near:
        return f"Did you mean {' or '.join(map(repr, near))}?"
    if not names:
        return "There are none."
    shown = list(names.values())[:30]
    return f"Choose from: {', '.join(shown)}{', ...' if len(names) > len(shown) else ''}."


def match(name: str, valid: Iterable[str], what: str) -> str:
    """The valid name that `name` spells."""
    names = list(valid)
    for spelling in (plain, lambda text: respelt(plain(text))):
        for each in names:
            if spelling(each) == spelling(name):
                return each
    raise BadInput(f"Unknown {what} {name!r}. {suggest(name, names)}")
