"""A value as a person would type it, in a form that reads back as the same value."""

import json
import re
from typing import Any

AMBIGUOUS_NUMBER = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")


def number_text(number: float) -> str:
    text = repr(number).removesuffix(".0")
    return text + "0" if AMBIGUOUS_NUMBER.fullmatch(text) else text


def cell_text(value: Any) -> str:
    if isinstance(value, bool):
        return "yes" if value else "no"
    if isinstance(value, int | float):
        return number_text(value)
    if isinstance(value, list):
        items = [cell_text(item) for item in value]
        simple = all(re.fullmatch(r"[^\s,;\[\]'\"]+", item) for item in items) and list not in map(type, value)
        return " ".join(items) if simple else literal(value)
    return "" if value is None else str(value)


def literal(value: Any) -> str:
    """As TOML and `--set` take it. JSON's strings, numbers and lists are TOML too."""
    return json.dumps("" if value is None else value, ensure_ascii=False, default=str)
