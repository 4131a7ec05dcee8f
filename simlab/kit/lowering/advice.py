"""What to write instead of the Python that rules cannot use."""

import ast

A_LIST = (
    "Rules cannot build a list. Declare a field in the class: a kit.Zone for cards, a kit.ShortList that grows, or "
    "`[0] * 6` for one of a fixed length, which `fill(0)` resets. To count, test or choose, give "
    "`... for ... in ...` to `sum`, `any`, `max` or `self.choose`, with no square brackets."
)
A_DICT = (
    "Rules cannot build a dict or a set. Put such values in a column of a table, or in a field such as "
    "`kit.by(Card, 0)`. For a set, write `self.set_of(Card, things)`."
)
TEXT = (
    'Rules cannot work on text. Compare it with a card or a column, as in `card == "Gold"`, or declare a field of '
    'words, as in `phase = kit.one_of("draw", "play")`.'
)
NO_VALUE = "Rules cannot keep None. Write `kit.NONE` for nothing, and compare with == or !=."
SEAT_AS_TRUTH = "Seats count from 0, so this does not tell whether there is one. Compare it, as with `!= kit.NONE`."
A_LITERAL = "A Literal is a type. For its words, put `WORDS = typing.get_args(TheLiteral)` at the top of the file."
CHANCE = "Chance must come from the game, so that a game can be replayed: use `self.roll(6)`, or `deal` from a Zone."
FRACTION = "This gives a fraction where a whole number is wanted. Divide with //, or wrap it in int() or round()."
READ_ONLY = "Rules cannot change this. Keep what changes in a field of the class, such as `coins = 0`."
WORD_AS_NUMBER = 'A word is no number. For a list that words index, declare it as in `kit.by(("red", "blue"), 0)`.'
TOO_LARGE = "the result is past 64 bits, which is the limit of a number in the rules"
SIMPLER = "Rules cannot use this. They have assignments, if, match, for, while, return and assert: docs/kit.md has all."
_BY_SYNTAX = {
    (ast.List, ast.ListComp, ast.Starred, ast.Slice): A_LIST,
    (ast.Dict, ast.DictComp, ast.Set, ast.SetComp): A_DICT,
    (ast.JoinedStr,): TEXT,
    (ast.FunctionDef,): "Rules cannot define a function inside another. Make it a method of the class, or a lambda.",
    (ast.Import, ast.ImportFrom): "Import at the top of the file.",
    (ast.Global, ast.Nonlocal): READ_ONLY,
}
_BY_NAME = {
    **dict.fromkeys(("list", "sorted", "tuple", "map", "filter"), A_LIST),
    **dict.fromkeys(("dict", "set", "frozenset", "Counter", "defaultdict"), A_DICT),
    "str": TEXT,
}


def on_syntax(node: ast.AST) -> str:
    return next((advice for kinds, advice in _BY_SYNTAX.items() if isinstance(node, kinds)), SIMPLER)


def on_call(function: object) -> str:
    home = f"{getattr(function, '__module__', '')} {type(getattr(function, '__self__', None)).__module__}"
    name = getattr(function, "__name__", "this")
    return (
        CHANCE if "random" in home else _BY_NAME.get(name, f"Rules cannot call `{name}`. docs/kit.md lists what can.")
    )
