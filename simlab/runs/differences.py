"""What differs between the settings of two runs."""

import json
from collections.abc import Mapping
from typing import Any

from simlab.config.reading.files import flatten
from simlab.runs.format import FOLDER, RUN_FILE

_WORDS = {"rules_source": "the rules' source code", "rules_version": "the rules' version", "terms": "the experiment"}


def differences(stored: Mapping[str, Any], settings: Mapping[str, Any]) -> list[str]:
    changes = []
    for key, new in ({"role": None} | json.loads(json.dumps(settings))).items():
        old = stored.get(key)
        if key == "strategies":
            changes += _strategy_changes(old or [], new)
        elif key == "config" and old != new:
            changes += [f"{name} was {was}, now {now}" for name, was, now in config_changes(old, new)] or [
                "the config changed"
            ]
        elif old != new and key != FOLDER:
            changes.append(f"{_WORDS[key]} changed" if key in _WORDS else f"{key} was {old}, now {new}")
    return changes


def config_changes(old: Any, new: Any) -> list[tuple[str, Any, Any]]:
    """Each key whose value differs between two stored configs."""
    was, now = _values(old), _values(new)
    return [(key, was.get(key), now.get(key)) for key in {**was, **now} if was.get(key) != now.get(key)]


def _values(config: Any) -> dict[str, Any]:
    values = dict(flatten(config["settings"], RUN_FILE)) | {
        f"maps.{name}": text for name, text in config["maps"].items()
    }
    for table, rows in config["tables"].items():
        for key, row in zip(config["keys"][table], rows, strict=True):
            values |= {f"{key}.{column}": value for column, value in row.items()}
    return values


def _strategy_changes(old: list[Any], new: list[Any]) -> list[str]:
    was, now = [each["name"] for each in old], [each["name"] for each in new]
    if was != now:
        return [f"the strategies were {', '.join(was)}, now {', '.join(now)}"]
    return [
        f"the strategy file of {a['name']} changed" for a, b in zip(old, new, strict=True) if a["source"] != b["source"]
    ]
