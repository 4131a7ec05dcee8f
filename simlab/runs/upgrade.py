"""A run that an earlier simlab stored, as this one would have described it."""

from contextlib import suppress
from typing import Any

from simlab.config.layering import layers
from simlab.engine.strategy import digest_of
from simlab.games import find_game, shipped_names
from simlab.runs.format import FOLDER, Manifest
from simlab.version import __version__

_UNCHANGED = ("random", "hold", "optimal")
"""The built-in bots that still play as in format 1, which knew them by their source. The first plays any game."""


def _by_version(strategy: Any, of_own_game: bool) -> Any:
    name = strategy["spec"].partition(":")[0]
    return (
        strategy | {"source": digest_of(f"{name} 1")} if name in _UNCHANGED[: 1 if of_own_game else None] else strategy
    )


def upgraded(manifest: Manifest) -> Manifest:
    """Settings added since get the values that it was played by.

    Between releases a game's source changes while its rules do not, so there `rules_version` alone tells them apart.
    """
    manifest = manifest.copy()
    if manifest["format_version"] < 2:
        manifest["strategies"] = [_by_version(each, FOLDER in manifest) for each in manifest["strategies"]]
    if FOLDER in manifest or manifest["game"] not in shipped_names():
        return manifest
    game = find_game(manifest["game"])
    with suppress(KeyError, TypeError, AttributeError):  # A damaged config is reported where it is used.
        manifest["config"] = layers.upgraded(game.schema, manifest["config"])
    if manifest.get("simlab_version") != __version__ and manifest.get("rules_version") == game.rules_version:
        manifest["rules_source"] = game.rules_digest
    return manifest
