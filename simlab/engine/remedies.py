"""What to write in a kernel instead of the Python that would not compile."""

import re

_A_LIST = (
    "A kernel cannot build or use a list. Put an array in the state, as `seen=kit.array(kit.I16, 8)`, with a count of "
    "how much is filled. Fixed numbers can be a tuple."
)
_A_DICT = "A kernel cannot use a dict or a set. Keep an array in the components or the state, and index it by a number."
_TEXT = "A kernel cannot use text. Number the words, as in `DRAW, PLAY = range(2)`, and look names up in `build`."
_CHANCE = "Chance must come from the game, so that a game can be replayed: use `kit.draw(chance, SOURCE, sides)`."
_BY_LINE = {
    r"\b(random|randint|randrange)[.(]": _CHANCE,
    r"\b(sum|min|max|any|all)\(.* for .* in ": "A kernel cannot loop inside brackets. Write a `for` loop of its own.",
    r"(?<![\w\])}])\[|\.append\(|\b(list|sorted|np\.(zeros|ones|empty|full|array))\(": _A_LIST,
    r"\b(dict|set)\(|^[^\"']*\{": _A_DICT,
    r"\bstr\(|^(?!\s*(raise|assert)\b).*[\"']": _TEXT,
}
_BY_ERROR = {
    r"kernels, not list": _A_LIST,
    r"kernels, not (dict|set)": _A_DICT,
    r"name '(\w+)': Cannot .* 'function'": "A kernel can call only kernels. Put @kernel on `{0}`, and annotate it.",
    r"name '(\w+)' is not defined": "`{0}` has no value here. Check its spelling, or set it first.",
    r"^'(\w+)'$|Field '(\w+)' was not": "The record has no field `{0}`. Check its spelling, or add it to the record.",
    r"kernel (\w+) calls itself": "`{0}` calls itself, which a kernel cannot. Use a loop, or queue work in the state.",
    r"[( ]none[,)]": "A value here can be None, which a kernel cannot use. Write `kit.NONE` for nothing.",
}


def remedy(line: str, error: str) -> str:
    """Empty for a slip that is not a common one."""
    for pattern, advice in _BY_ERROR.items():
        if found := re.search(pattern, error.strip()):
            return advice.format(*filter(None, found.groups()))
    code = "" if "self." in line else line.partition("#")[0]  # a rulebook may say much that a kernel may not
    return next((advice for pattern, advice in _BY_LINE.items() if re.search(pattern, code)), "")
