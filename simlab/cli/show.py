"""simlab show"""

import json
from typing import Annotated

from typer import Option

from simlab.cli import options as o

GRAMMAR = "An effect is clauses parted by commas: [on TRIGGER [or TRIGGER]:] [N] REWARD [per|if [N] MEASURE] [max N]"


def show(
    game: o.GameName,
    effects: Annotated[bool, Option("--effects", help="List the words that effects are written in.")] = False,
    config: o.Configs = None,
    sets: o.Sets = None,
    as_json: o.Json = False,
) -> None:
    """List a game's config: every key with its value, range, meaning and source."""
    from simlab.config.listing import listing
    from simlab.engine.setup import set_up
    from simlab.games import find_game
    from simlab.report.blocks import Table
    from simlab.report.terminal import print_table

    found = find_game(game)
    loaded = set_up(found, found.config(config or [], sets or [])).base
    keys = listing(loaded, found.config())
    words = {
        column: {
            "triggers": list(vocabulary.triggers),
            "rewards": list(vocabulary.rewards),
            "measures": list(vocabulary.measures),
            "examples": _examples(column, keys),
        }
        for column, vocabulary in found.vocabularies.items()
    }
    if as_json:
        print(
            json.dumps(
                {"command": "show", "game": found.name, "keys": keys, "effects": words, "findings": []}, indent=1
            )
        )
    elif effects:
        print(
            GRAMMAR + "\nOne that starts with 'unmodelled' does nothing, and reports name it."
            if words
            else f"{found.title} has no effects written as text."
        )
        for column, lists in words.items():
            print_table(Table(column, ["", ""], [[name, "; ".join(items)] for name, items in lists.items() if items]))
    else:
        rows = [[each["key"], _typed(each["value"]), each["range"], each["source"], each["meaning"]] for each in keys]
        stand_ins = f"{len(loaded.stand_ins)} of {len(keys)} values are stand-ins"
        print_table(
            Table(
                f"{found.title}, by {found.credit}: {stand_ins}", ["Key", "Value", "Range", "Source", "Meaning"], rows
            )
        )


def _typed(value: object) -> str:
    return "" if value is None else value.strip() if isinstance(value, str) else json.dumps(value)


def _examples(column: str, keys: list[dict[str, str]]) -> list[str]:
    """The longest few values of a vocabulary's columns, named like `table.one, other`."""
    table, _, names = column.partition(".")
    ends = tuple(f".{name.strip()}" for name in names.split(","))
    values = {
        each["value"] for each in keys if each["key"].startswith(table) and each["key"].endswith(ends) and each["value"]
    }
    return sorted(map(str, values), key=lambda text: (-len(text), text))[:3]
