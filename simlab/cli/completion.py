"""What the shell offers for a word that has been begun. It imports nothing heavy until it is asked."""

from collections.abc import Iterable
from contextlib import suppress
from pathlib import Path

from simlab.errors import BadInput


def games(incomplete: str) -> list[str]:
    from simlab.games import game_names

    return _begun(incomplete, [*game_names(), *_folders(incomplete)])


def runs(incomplete: str) -> list[str]:
    from simlab.runs.catalogue import LAST, entries

    labels = []
    with suppress(BadInput, OSError):
        labels = [each.label for each in entries() if each.label]
    return _begun(incomplete, [LAST, *labels, *_folders(incomplete)])


def _folders(incomplete: str) -> list[str]:
    above = Path(incomplete + "_").parent
    return [path.as_posix() for path in sorted(above.glob("[!.]*")) if path.is_dir()]


def _begun(incomplete: str, names: Iterable[str]) -> list[str]:
    return [name for name in dict.fromkeys(names) if name.startswith(incomplete)]
