"""Values as people type them: in a form that reads back the same, and with the marks that they put beside them."""

import json
import re
import unicodedata
from collections.abc import Sequence
from typing import Any

AMBIGUOUS_NUMBER = re.compile(r"-?[1-9]\d{0,2}[.,]\d{3}")
NUMBER = re.compile(r"[-+\N{MINUS SIGN}]?\d+([.,]\d+)?")
_DASH = re.compile(r"[-\N{HYPHEN}-\N{HORIZONTAL BAR}\N{MINUS SIGN}]+")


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


def is_dash(cell: str) -> bool:
    return bool(_DASH.fullmatch(cell))


def without_signs(cells: Sequence[str]) -> list[str]:
    """`$3` and `2+` are 3 and 2 if every number in the column has that sign, which then tells none apart."""
    numbers = [cell for cell in cells if any(map(str.isdecimal, cell))]
    currencies = {sign for cell in numbers[:1] for sign in cell if unicodedata.category(sign) == "Sc"}
    signs = [*map(re.escape, currencies), r"\+$"]
    shared = "|".join(rf"\s*{sign}\s*" for sign in signs if all(re.search(sign, cell) for cell in numbers))
    return [bare if NUMBER.fullmatch(bare := re.sub(shared, "", cell)) else cell for cell in cells]
