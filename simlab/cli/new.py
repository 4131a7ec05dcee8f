"""simlab new"""

import re
from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from simlab.cli import options as o
from simlab.errors import BadInput, match, plain
from simlab.paths import TEMPLATES

STARTS = {
    "race": "dice and a track",
    "shut-the-box": "solo dice",
    "kuhn-poker": "hidden hands",
    "drafting": "secret picks and sets",
    "deck-builder": "decks, attacks and scripted bots",
}
_FROM = f"The game to start from: {', '.join(f'{name} ({shows})' for name, shows in STARTS.items())}."


def new(
    folder: Annotated[Path, Argument(metavar="NAME", help="The game's name, which is also its new folder.")],
    as_json: o.Json = False,
    template: Annotated[str, Option("--from", metavar="TEMPLATE", help=_FROM)] = "race",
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
    source = TEMPLATES / match(template, STARTS, "template")
    files = [*sorted(source.glob("*.py")), *sorted(source.glob("config/*")), *sorted(source.glob("strategies/*.py"))]
    texts = {folder / file.relative_to(source): file.read_text(encoding="utf-8") for file in files}
    try:
        if folder.exists() and (folder.is_file() or any(folder.iterdir())):
            raise BadInput(f"{folder} already holds something. Choose another name.")
        write_whole(
            {
                path: text.replace("game-name", name).replace("GAME_TITLE", title).encode()
                for path, text in texts.items()
            }
        )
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
