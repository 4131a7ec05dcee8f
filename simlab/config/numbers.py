"""The numbers inside an effect or a cost. Like a list's items, each has a key: the text's own, then its place."""

import re
from typing import Any

_NUMBER = re.compile(r"(?<![\w.])\d{1,9}(?:\.\d{1,9})?(?!\d)")


def numbers_in(text: str) -> list[float]:
    """Whole ones are ints."""
    return [float(number) if "." in number else int(number) for number in _NUMBER.findall(text)]


def with_number(text: str, place: str, value: Any) -> str:
    """`place` counts from 1."""
    found, number = list(_NUMBER.finditer(text)), str(value).strip()
    if not place.isdecimal() or not 1 <= int(place) <= len(found):
        count = f"{len(found)} number{'s' * (len(found) > 1)}, counted from 1" if found else "no number"
        raise ValueError(f"{text[:80]!r} has {count}. Give the whole text to change anything else.")
    if not _NUMBER.fullmatch(number):
        raise ValueError(f"{number[:80]!r} will not do in {text[:80]!r}. Write a number from 0 up.")
    start, end = found[int(place) - 1].span()
    return text[:start] + number + text[end:]
