"""simlab init"""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

from simlab.cli import options as o


def init(
    game: o.GameName,
    place: Annotated[Path, Argument(metavar="DIR", help="The folder to write to, or a file name ending in .xlsx.")],
    xlsx: Annotated[bool, Option("--xlsx", help="Write one workbook, with the stand-ins highlighted.")] = False,
    config: o.Configs = None,
    sets: o.Sets = None,
) -> None:
    """Write a copy of a game's config to edit, as CSV and TOML or as a workbook. Overwrites nothing."""
    from simlab.config.writing.export import folder_files, for_copying, write_new
    from simlab.games import find_game
    from simlab.report.commands import quoted
    from simlab.runs.as_config import layers_of

    found = find_game(game)
    loaded = for_copying(found.config(layers_of(config), sets or []), found.config())
    named = place.suffix.lower() == ".xlsx"
    if xlsx or named:
        from simlab.config.writing.export_workbook import workbook_bytes

        files = {place if named else place / f"{found.name}.xlsx": workbook_bytes(loaded, found.title)}
    else:
        files = {place / name: data for name, data in folder_files(loaded, found.title).items()}
    write_new(files)
    print("Wrote", *files, sep="\n  ")
    if loaded.stand_ins:
        print(f"{len(loaded.stand_ins)} of the values are marked as stand-ins.")
    print(f"After editing, try: simlab check {quoted(game)} -c {quoted(str(place))}")
