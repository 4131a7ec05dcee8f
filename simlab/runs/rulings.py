"""The effects of a shipped game's rulings, as `benchmarks/rulings.py` measured them."""

import hashlib
import importlib
import json
from pathlib import Path
from typing import Any

from simlab.engine.game import Game
from simlab.engine.setup import Setup
from simlab.runs.plan import Plan


def file_of(game: Game) -> Path:
    return Path(importlib.import_module(game.package).__file__ or "").with_name("rulings.json")


def mode_of(setup: Setup) -> dict[str, Any]:
    """All that an effect holds for. Marks on stand-ins change no game, so they do not count."""
    values = repr([(key, value) for key, value, _ in setup.base.entries()])
    return {
        "players": setup.players,
        "difficulty": setup.difficulty,
        "rules_version": setup.game.rules_version,
        "config": hashlib.sha256(values.encode()).hexdigest()[:16],
    }


def measured_for(plan: Plan) -> list[dict[str, Any]]:
    """As findings' fields. They are for the plan's own config, and its own mode or else the nearest one measured."""
    setup, deals = plan.setup, plan.deals
    everyone = len(deals.characters) == len(setup.characters) and not deals.fixed_seats
    if setup.game.folder or not everyone or not file_of(setup.game).is_file():
        return []
    mode = mode_of(setup)
    alike = [
        each
        for each in json.loads(file_of(setup.game).read_bytes())
        if all(each["mode"][key] == mode[key] for key in ("config", "rules_version"))
        and (each["mode"]["players"] == 1) == (setup.players == 1)
    ]
    alike.sort(key=lambda each: (each["mode"] != mode, abs(each["mode"]["players"] - setup.players)))
    return list(alike[0]["effects"]) if alike else []
