"""simlab new"""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from simlab.cli import options as o
from simlab.errors import BadInput, match, plain
from simlab.notices import notify
from simlab.paths import TEMPLATES

STARTS = {
    "race": "dice and a track",
    "shut-the-box": "solo dice",
    "kuhn-poker": "hidden hands",
    "drafting": "secret picks and sets",
    "deck-builder": "decks, attacks and scripted bots",
    "five-dice": "keeping and re-rolling dice",
    "memory": "face-down cards that bots remember",
    "hex-tiles": "a board",
    "co-op": "clues, and a table that wins together",
}
FOR_CARDS = "market"
SPARE_ROWS, MOST_FOR_FOUR, MOST_CARDS = 16, 710, 1_300
"""Room to add cards; and how many fit in that template's state, with four seats and with two."""
_FROM = (
    f"The game to start from, by default the first: {', '.join(f'{name} ({shows})' for name, shows in STARTS.items())}."
)


def new(
    folder: Annotated[Path, Argument(metavar="NAME", help="The game's name, which is also its new folder.")],
    as_json: o.Json = False,
    template: Annotated[str | None, Option("--from", metavar="TEMPLATE", help=_FROM)] = None,
    cards: Annotated[
        Path | None, Option(metavar="FILE", help="Start from your own sheet of cards instead: a CSV or a workbook.")
    ] = None,
) -> None:
    """Start a game of your own: a small one that works, with rules, config and a test."""
    from simlab.cli.output import print_json
    from simlab.games import game_names
    from simlab.report.commands import quoted
    from simlab.runs.parts import write_whole

    words = re.findall(r"[^\W_]+", folder.resolve().name)
    name, title = "-".join(words).lower()[:60], " ".join(word[0].upper() + word[1:] for word in words)
    if not name or plain(name) in map(plain, game_names()):
        raise BadInput(f"{folder.name!r} cannot name a new game. Choose a name that `simlab games` does not list.")
    if cards and template:
        raise BadInput("--cards starts a game of its own, since a template needs its own columns. Leave out --from.")
    source = TEMPLATES / (FOR_CARDS if cards else match(template or "race", STARTS, "template"))
    files = [
        *sorted(source.glob("*.py")),
        *sorted(source.glob("config/**/*.*")),
        *sorted(source.glob("strategies/*.py")),
    ]
    read = {folder / file.relative_to(source): file.read_text(encoding="utf-8") for file in files}
    texts = {path: text.replace("game-name", name).replace("GAME_TITLE", title).encode() for path, text in read.items()}
    if cards:
        rules, table = folder / "game.py", folder / "config" / "cards.csv"
        texts[rules], texts[table] = _with_cards(texts[rules].decode(), cards.expanduser())
    try:
        if folder.exists() and (folder.is_file() or any(folder.iterdir())):
            raise BadInput(f"{folder} already holds something. Choose another name.")
        write_whole(texts)
    except OSError as error:
        raise BadInput(f"Cannot write to {folder}: {error.strerror}. Choose another place.") from None
    if as_json:
        print_json(
            {"command": "new", "game": name, "path": str(folder), "files": list(map(str, texts)), "findings": []}
        )
    else:
        where = quoted(str(folder))
        print(
            f"Made {title}. Its rules are in {folder / 'game.py'}. Try:\n  simlab run {where}\n  simlab check {where}"
        )


def _with_cards(rules: str, path: Path) -> tuple[bytes, bytes]:
    """The rules with the sheet's columns in place of their own, and the sheet as a CSV."""
    from simlab.config.writing.card_class import card_sheet

    columns, rows, table = card_sheet(path)
    if rows > MOST_CARDS:
        raise BadInput(f"{path} has {rows:,} cards, and a game has room for {MOST_CARDS:,}. Start with some of them.")
    if rows > MOST_FOR_FOUR:
        notify(f"With over {MOST_FOR_FOUR} different cards, the game has room for two players only.")
        rules = rules.replace("range(2, 5)", "range(2, 3)")
    numbers = [name for name, column in columns.items() if column.hint in (int, float) and name not in ("copies", "id")]
    worth = min(numbers, key=lambda name: (name != "points", name != "cost"), default="")
    if worth != "points":
        notify(f"With no numbers in a column 'points', a card scores {f'its {worth}' if worth else 1} for now.")
    score = "1" if not worth else f"card.{worth}" if columns[worth].hint is int else f"round(card.{worth})"
    rules = rules.replace("card.points", score).replace("most=32", f"most={max(rows + SPARE_ROWS, 32)}")
    fields = "".join(f"    {name}: {column.source()}\n" for name, column in columns.items())
    if "Literal[" in fields:
        rules = rules.replace("from simlab", "from typing import Literal\n\nfrom simlab")
    return rules.replace("    copies: int\n    points: int\n", fields).encode(), table
