"""simlab runs"""

import sys
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Argument, Option

from simlab import notices
from simlab.cli import completion
from simlab.cli import options as o
from simlab.cli.interrupts import ready_to_ask
from simlab.errors import BadInput, plain

if TYPE_CHECKING:
    from simlab.runs.catalogue import Entry

INDEX = "index.html"


def runs(
    names: Annotated[
        list[str] | None,
        Argument(
            metavar="[NAME]...",
            help="Labels, paths or `last`; for a list, games too. By default all.",
            autocompletion=completion.runs,
        ),
    ] = None,
    index: Annotated[bool, Option("--index", help="Write reports/index.html, with links and charts.")] = False,
    clean: Annotated[bool, Option("--clean", help="Remove what you name, or what --older-than picks.")] = False,
    older_than: Annotated[
        str, Option(metavar="AGE", help="With --clean: unlabelled ones under reports/ past 12h, 7d or 2w.")
    ] = "",
    yes: Annotated[bool, Option("--yes", "-y", help="With --clean: do not ask.")] = False,
    root: Annotated[
        Path, Option("--in", metavar="FOLDER", show_default=False, help="Look there, not here and under reports/.")
    ] = Path(),
    as_json: o.Json = False,
) -> None:
    """List stored runs and experiments, oldest first: date, label, what changed, the bots, the size, the headline."""
    from simlab.analysis.versions import versions
    from simlab.cli.output import print_json
    from simlab.report import versions as told
    from simlab.runs import catalogue, cleaning
    from simlab.runs.format import REPORTS

    if clean != bool(older_than or (clean and names)) or (yes and not clean):
        raise BadInput("Say what --clean is to remove: names, or --older-than AGE. Only it takes that, and --yes.")
    if not root.is_dir():
        raise BadInput(f"{root} is not a folder. Give --in one that holds runs.")
    known, page, removed = catalogue.entries(root), (REPORTS if root == Path() else root) / INDEX, []
    if clean:
        old = cleaning.aged(known, cleaning.age_of(older_than), root) if older_than else []
        chosen = {each.path.resolve(): each for each in (*cleaning.named(names or [], known), *old)}
        removed, names = _clean(list(chosen.values()), yes, as_json), []
        known = catalogue.entries(root)
    listed = list(versions(known)) if as_json or not clean or index or (removed and page.exists()) else []
    if index or (removed and page.exists()):
        from simlab.report.index import is_ours, write_index

        if index or is_ours(page):
            write_index(page, listed)
    if names:
        games = {plain(each.game) for each in listed} & set(map(plain, names))
        paths = {each.path.resolve() for each in cleaning.named([n for n in names if plain(n) not in games], known)}
        listed = [each for each in listed if plain(each.game) in games or each.entry.path.resolve() in paths]
    if as_json:
        done = {"index": str(page) if index else None, "removed": removed, "warnings": notices.told(), "findings": []}
        print_json({"command": "runs", "runs": list(map(told.as_dict, listed)), **done})
        return
    if not clean:
        text = "\n\n".join("\n".join(told.lines(each)) for each in listed)
        print(text or "There are no runs here. `simlab run GAME --label NAME` makes one.")
    if index:
        print(f"\nIndex: {page}")


def _clean(chosen: list["Entry"], yes: bool, as_json: bool) -> list[str]:
    """Returns the paths of those that went."""
    from simlab.report.words import counted
    from simlab.runs.cleaning import removal_of, remove

    def say(text: str, end: str = "\n") -> None:
        print(notices.escaped(text), end=end, file=sys.stderr if as_json else sys.stdout, flush=True)

    removals = list(map(removal_of, chosen))
    say("These will go:" if removals else "Nothing is that old and unlabelled.")
    for each in removals:
        entry, size = each.entry, f"{counted(len(each.files), 'file')}, {each.size / 1e6:,.1f} MB"
        say(f"  {entry.path}{f' [{entry.label}]' * bool(entry.label)}: {entry.command}, {entry.date:%Y-%m-%d}, {size}")
        if each.spared:
            say(f"    but for what you added or edited: {notices.listed([str(path) for path in each.spared], 5)}")
    if removals and not yes:
        ready_to_ask()
        say("Remove them? [y/N] ", end="")
        if plain(sys.stdin.readline() if sys.stdin else "") not in ("y", "yes"):
            say("Nothing was removed.")
            return []
    for each in removals:
        remove(each)
        say(f"Removed {each.entry.path}")
    return [str(each.entry.path) for each in removals]
