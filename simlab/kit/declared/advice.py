"""What to write instead of the Python that rules cannot use."""

import ast

A_LIST = (
    "Rules cannot build a list. Declare a field in the class: a kit.Zone for cards, a kit.ShortList that grows, or "
    "`[0] * 6` for one of a fixed length. To count or total, write `sum(... for ... in ...)`."
)
A_DICT = "Rules cannot use a dict or a set. Put such values in a column of a table, or in a field such as `[0] * 6`."
TEXT = (
    'Rules cannot keep text. Compare it with a card or a column, as in `card == "Gold"`, or declare a field of '
    'words, as in `phase = kit.one_of("draw", "play")`.'
)
NO_VALUE = "Rules cannot use None or `is`. Write `kit.NONE` for nothing, and compare with == or !=."
CHANCE = "Chance must come from the game, so that a game can be replayed: use `self.roll(6)`, or `deal` from a Zone."
A_FUNCTION = "Rules can call the methods of their own class. Make `{name}` a method, and call `self.{name}(...)`."
FRACTION = "This gives a fraction where a whole number is kept. Divide with //, or wrap it in int() or round()."
NO_ORDER = "A Zone or a Pool keeps no order. Loop over it, `deal` from it at random, or use a kit.ShortList."
READ_ONLY = "Rules cannot change this. Keep what changes in a field of the class, such as `coins = 0`."
_SIMPLER = "Rules cannot use this. They have assignments, if, for, while, return and assert: docs/kit.md lists it all."
_BY_SYNTAX = {
    (ast.List, ast.ListComp, ast.GeneratorExp, ast.Starred, ast.Slice): A_LIST,
    (ast.Dict, ast.DictComp, ast.Set, ast.SetComp): A_DICT,
    (ast.JoinedStr,): TEXT,
    (ast.Lambda, ast.FunctionDef): "Rules cannot define a function. Make it a method of the class.",
    (ast.Global, ast.Nonlocal): READ_ONLY,
}
BY_NAME = {
    **dict.fromkeys(("list", "sorted", "tuple", "zip", "map", "filter", "reversed"), A_LIST),
    **dict.fromkeys(("dict", "set", "Counter", "defaultdict"), A_DICT),
    **dict.fromkeys(("random", "randint", "randrange", "choice", "shuffle", "sample"), CHANCE),
    "str": TEXT,
}


def on_syntax(node: ast.AST) -> str:
    return next((advice for kinds, advice in _BY_SYNTAX.items() if isinstance(node, kinds)), _SIMPLER)


def on_value(name: str, value: object) -> str:
    """For a name from outside the class."""
    by_type: dict[type, str] = {
        list: f"Rules cannot use the list `{name}`. Make it a tuple of numbers, or better a column of a table.",
        dict: A_DICT,
        set: A_DICT,
        str: TEXT,
    }
    return (
        BY_NAME.get(name) or by_type.get(type(value)) or (A_FUNCTION.format(name=name) if callable(value) else _SIMPLER)
    )
