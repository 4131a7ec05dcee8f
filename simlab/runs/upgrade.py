"""A run that an earlier simlab stored of a shipped game, as this one would have described it."""

from contextlib import suppress

from simlab.config.layering import layers
from simlab.games import find_game, shipped_names
from simlab.runs.format import FOLDER, Manifest
from simlab.version import __version__


def upgraded(manifest: Manifest) -> Manifest:
    """Settings added since get the values that it was played by.

    Between releases a game's source changes while its rules do not, so there `rules_version` alone tells them apart.
    """
    manifest = manifest.copy()
    if FOLDER in manifest or manifest["game"] not in shipped_names():
        return manifest
    game = find_game(manifest["game"])
    with suppress(KeyError, TypeError, AttributeError):  # A damaged config is reported where it is used.
        manifest["config"] = layers.upgraded(game.schema, manifest["config"])
    if manifest.get("simlab_version") != __version__ and manifest.get("rules_version") == game.rules_version:
        manifest["rules_source"] = game.rules_digest
    return manifest
