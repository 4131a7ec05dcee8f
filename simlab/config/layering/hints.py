"""The whole keys that a wrong one may have meant. Spelling alone would take `count` for `cost`."""

from collections.abc import Collection
from difflib import SequenceMatcher

from simlab.config.reading.column_names import column_for
from simlab.errors import plain, respelt

MOST_HINTS, MOST_PARTS, LONGEST_PART = 3, 6, 80
A_SLIP, A_SYNONYM, A_WORD = 0.75, 0.95, 0.9
"""How alike two spellings must be; and what another word for it, or one word of a longer name, counts as."""


def keys_meant(key: str, keys: Collection[str], tables: Collection[str]) -> list[str]:
    """Those with all its parts in any order; or else the same in another table or section; or else such a setting."""
    parts = [respelt(plain(part))[:LONGEST_PART] for part in key.split(".")[:MOST_PARTS] if part.strip()]
    parts = parts[:-1] if len(parts) > 1 and parts[-1].isdecimal() else parts
    settings = [each for each in keys if each.partition(".")[0] not in tables]
    elsewhere = parts[1:] if len(parts) > 2 else []
    namesakes = [each for each in settings if [respelt(each).rpartition(".")[2]] == parts[-1:]]
    for asked, among in ((parts, settings), (parts, keys), (elsewhere, keys), (parts[-1:], namesakes)):
        fits = {each: _fit(asked, respelt(each).split(".")) for each in among if asked}
        if best := max(fits.values(), default=0.0):
            return [each for each, fit in fits.items() if fit == best][:MOST_HINTS]
    return []


def _fit(asked: list[str], parts: list[str]) -> float:
    """Naught unless each part that was asked for is there, and one of them names the value itself."""
    found = [max(_likeness(word, part) for part in parts) for word in asked]
    return sum(found) * all(found) * any(_likeness(word, parts[-1]) for word in asked)


def _likeness(word: str, part: str) -> float:
    if word != part and column_for(word, [part]):
        return A_SYNONYM
    whole = _spelt_alike(word, part)
    return whole or A_WORD * max(_spelt_alike(word, each) for each in part.split("_"))


def _spelt_alike(word: str, other: str) -> float:
    if sorted(word) == sorted(other) and word != other:
        return A_WORD
    matcher = SequenceMatcher(None, word, other)
    return matcher.ratio() if matcher.quick_ratio() > A_SLIP and matcher.ratio() > A_SLIP else 0.0
