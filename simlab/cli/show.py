"""simlab show, and simlab games"""

import json
import textwrap
from collections import Counter
from typing import Annotated, Any

from typer import Argument, Option

from simlab.cli import options as o
from simlab.errors import plain

A_SCREENFUL = 50
GRAMMAR = """\
An effect is up to four clauses, parted by commas:

    [on TRIGGER [or TRIGGER]:] [N] REWARD [per [N] MEASURE | if [N] MEASURE] [max N]

If the words below cannot say what a card does, start its effect with 'unmodelled', as in 'unmodelled: swap two cards'.
It then does nothing, and every report names it."""


def show(
    game: o.GameName,
    words: Annotated[
        list[str] | None,
        Argument(metavar="[WORD]...", help="A table, a row, a key, or a word to search for. Each narrows the list."),
    ] = None,
    changed: Annotated[bool, Option("--changed", help="Only what -c and --set change.")] = False,
    stand_ins: Annotated[bool, Option("--stand-ins", help="Only the values that are stand-ins.")] = False,
    effects: Annotated[bool, Option("--effects", help="List the words that effects are written in.")] = False,
    config: o.Configs = None,
    sets: o.Sets = None,
    as_json: o.Json = False,
) -> None:
    """List a game's config, or a part of it: each key with its value, range, meaning and source."""
    from simlab.config.listing import effect_words, listing, selected, with_originals
    from simlab.engine.setup import set_up
    from simlab.games import find_game
    from simlab.report.commands import quoted
    from simlab.runs.as_config import layers_of

    found, limits = find_game(game), {}
    loaded, shipped = set_up(found, found.config(layers_of(config), sets or [])).base, found.config()
    keys, vocabulary = listing(loaded, shipped), effect_words(found.vocabularies, shipped)
    whole = not (words or changed or stand_ins)
    keys = selected(with_originals(keys, shipped) if changed else keys, words or [])
    keys = [each for each in keys if (each["stand_in"] or not stand_ins) and ("was" in each or not changed)]
    for table, spec in found.schema.tables.items():
        if whole or plain(table) in map(plain, words or []):
            limits[table] = {"rows": len(loaded.tables[table]), "least": spec.least, "most": spec.most}
    if as_json:
        shown = {"keys": keys, "tables": limits, "effects": vocabulary, "findings": []}
        print(json.dumps({"command": "show", "game": found.name, **shown}, indent=1, default=str))
    elif effects:
        _print_effects(found.title, vocabulary)
    elif not keys:
        asked = ["differs from the game's own config"] * changed + ["is a stand-in"] * stand_ins
        print(f"No {'such ' * bool(words)}value {' and '.join(asked)}.")
    else:
        _print_keys(found.title + f", by {found.credit}" * bool(found.credit), keys, limits)
        if whole and len(keys) > A_SCREENFUL:
            example = f"simlab show {quoted(game)} {next(iter(limits), keys[0]['key'])}"
            print(f"For fewer, add a table, a row or any word, as in `{example}`; or --changed, or --stand-ins.")


def in_brief(value: object) -> str:
    """As `--set` takes it, except for a map, which a table would fold."""
    from simlab.config.reading.cells import literal

    if isinstance(value, str):
        return f"({len(value.splitlines())} lines)" if "\n" in value else value
    return "" if value is None else literal(value)


def _print_keys(title: str, keys: list[dict[str, Any]], limits: dict[str, dict[str, int]]) -> None:
    from simlab.report.blocks import DataTable
    from simlab.report.terminal import print_table

    rows = [[each["key"], in_brief(each["value"]), each["range"], each["source"], each["meaning"]] for each in keys]
    headings = ["Key", "Value", "Range", "Source", "Meaning"]
    if "was" in keys[0]:
        headings.insert(1, "Was")
        for row, each in zip(rows, keys, strict=True):
            row.insert(1, in_brief(each["was"]))
    print_table(DataTable(title, headings, rows))
    for each in (each for each in keys if "\n" in str(each["value"])):
        print(f"\n{each['key']}\n{each['value'].rstrip()}")
    if limits:
        rows = [[table, *map(str, counts.values())] for table, counts in limits.items()]
        print_table(DataTable("Tables", ["Table", "Rows", "Fewest", "Most"], rows))
    marked = Counter(each["source"] for each in keys if each["stand_in"])
    edited = f", {marked['edited']} of them edited and not yet confirmed" if marked["edited"] else ""
    print(f"\n{marked.total()} of {len(keys)} values are stand-ins{edited}.")


def _print_effects(title: str, words: dict[str, dict[str, Any]]) -> None:
    from simlab.report.terminal import console

    print(GRAMMAR if words else f"{title} has no effects written as text.")
    width = min(console().width, 120)
    for columns, lists in words.items():
        lines = [
            ("note", lists["note"]),
            *((name, ", ".join(lists[name])) for name in ("triggers", "rewards", "measures")),
        ]
        lines += [("" if at else "examples", example) for at, example in enumerate(lists["examples"])]
        print(f"\n{columns}")
        for name, text in (line for line in lines if line[1]):
            print(textwrap.fill(text, width, initial_indent=f"  {name:10}", subsequent_indent=" " * 12))


def games(as_json: o.Json = False) -> None:
    """List the games."""
    import json

    from simlab.games import find_game, game_names
    from simlab.report.blocks import DataTable
    from simlab.report.terminal import print_table

    found = [find_game(name) for name in game_names()]
    if as_json:
        listed = [
            {
                "name": game.name,
                "title": game.title,
                "players": list(game.players),
                "solo": game.solo_bot,
                "credit": game.credit,
            }
            for game in found
        ]
        print(json.dumps({"command": "games", "games": listed, "findings": []}, indent=1))
        return
    rows = [
        [game.name, "-".join(dict.fromkeys([str(game.players[0]), str(game.players[-1])])), game.solo_bot, game.credit]
        for game in found
    ]
    print_table(DataTable("Games (simlab is unofficial)", ["Name", "Players", "Solo against", "By"], rows))
