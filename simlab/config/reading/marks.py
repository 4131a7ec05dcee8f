"""What people type in a column beside its values: a dash for nothing, and a sign on every number."""

import re
import unicodedata
from collections.abc import Sequence

NUMBER = re.compile(r"[-+\N{MINUS SIGN}]?\d+([.,]\d+)?")
_DASH = re.compile(r"[-\N{HYPHEN}-\N{HORIZONTAL BAR}\N{MINUS SIGN}]+")


def is_dash(cell: str) -> bool:
    return bool(_DASH.fullmatch(cell))


def without_signs(cells: Sequence[str]) -> list[str]:
    """`$3` and `2+` are 3 and 2 if every number in the column has that sign, which then tells none apart."""
    numbers = [cell for cell in cells if any(map(str.isdecimal, cell))]
    currencies = {sign for cell in numbers[:1] for sign in cell if unicodedata.category(sign) == "Sc"}
    signs = [*map(re.escape, currencies), r"\+$"]
    shared = "|".join(rf"\s*{sign}\s*" for sign in signs if all(re.search(sign, cell) for cell in numbers))
    return [bare if NUMBER.fullmatch(bare := re.sub(shared, "", cell)) else cell for cell in cells]
