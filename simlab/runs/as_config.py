"""A stored run stands for its config, wherever a config's path may be given."""

import json
import os
from collections.abc import Iterable
from functools import partial
from pathlib import Path

from simlab.config.layering.draft import Draft
from simlab.config.layering.layers import Layer, upgraded
from simlab.config.reading.files import read_text
from simlab.errors import BadInput
from simlab.paths import expanded
from simlab.runs.catalogue import folder_named
from simlab.runs.format import RUN_FILE


def layers_of(paths: Iterable[str | Path] | None) -> list[Layer]:
    """A name that is no path may be a run's label, or `last`."""
    named = (path if os.path.lexists(path) else folder_named(path) or path for path in map(expanded, paths or ()))
    # Unlike Path's own, this answers no for a name that is too long or out of reach.
    return [
        partial(_apply_run, path / RUN_FILE) if os.path.isfile(path / RUN_FILE) else path  # noqa: PTH113
        for path in named
    ]


def _apply_run(path: Path, draft: Draft) -> None:
    schema, run = draft.schema, Draft(draft.schema)
    try:
        stored = json.loads(read_text(path))["config"]
        if set(stored["tables"]) - set(schema.tables) or set(stored["settings"]) - set(schema.settings.model_fields):
            raise BadInput(f"{path.parent} is a run of another game. Give a run of this one.")
        stored = upgraded(schema, stored)
        # Tried on a spare draft first, so that a damaged run leaves the real one fit to go on with.
        run.restore(stored)
        run.values()
    except (ValueError, KeyError, TypeError, AttributeError, RecursionError):
        raise BadInput(f"{path} is damaged: it holds no config. Give another run.") from None
    draft.restore(stored, str(path))
