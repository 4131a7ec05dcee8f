"""What each stored run or experiment was, in a line: what changed, who played, how many games, and the win rates."""

import json
import math
from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import datetime
from functools import cache
from pathlib import Path
from typing import Any

from simlab.analysis import balance
from simlab.analysis.findings import TOLERANCE, Finding
from simlab.analysis.result import Result
from simlab.analysis.rulings import finding_from
from simlab.errors import BadInput
from simlab.games import find_game, shipped_names
from simlab.notices import notify
from simlab.runs.catalogue import RUN, Entry
from simlab.runs.differences import config_changes
from simlab.runs.format import FOLDER, SUMMARY_FILE, Manifest
from simlab.runs.parts import read_ledger
from simlab.runs.stored import open_run, read_manifest
from simlab.version import __version__

RATES = ("difficulty", "character", "seat", "team", "strategy")
STUDY, RULES = "study", "rules"
"""A command, and the key of a change to a game's code."""


@dataclass(frozen=True)
class Version:
    entry: Entry
    game: str
    title: str
    players: int
    difficulty: str
    strategies: list[str]
    games: int
    changes: list[dict[str, Any]]
    """From the game's own config. One with `since` is an edit to the game itself, since that earlier run."""
    rates: list[Finding]
    fresh: Sequence[dict[str, Any]] = ()
    """All that differs from the game's run before."""
    seed: int | None = None
    cards: str = ""
    """What the scorecard says of them."""
    headline: str = ""
    """An experiment's first sentence, or what stands in the way of a run's rates."""


def summary_of(result: Result) -> dict[str, Any]:
    """What summary.json keeps, beside the date, the label and the headline."""
    rates = [each.as_dict() for each in result.findings if each.topic in RATES and result.command == RUN]
    base = _described([run.manifest for run in result.runs])
    kept = {"games": sum(run.played for run in result.runs), "rates": rates, "tolerance": result.tolerance}
    return base | kept | ({STUDY: _packed(result)} if result.command == STUDY else {})


def stored_summary(folder: Path) -> dict[str, Any]:
    """Even one that is older than the games."""
    with suppress(OSError, ValueError, TypeError):
        return dict(json.loads((folder / SUMMARY_FILE).read_bytes()))
    return {}


def _packed(result: Result) -> dict[str, Any]:
    """A study is kept whole, since analysing it takes the game's code."""
    return {
        "command": result.command,
        "runs": [run.path.name for run in result.runs],
        "findings": [each.as_dict() for each in result.findings],
        "details": result.details,
        "parts": {name: _packed(part) for name, part in result.parts.items()},
    }


def stored_study(folder: Path, tolerance: float) -> Result:
    summary, opened = stored_summary(folder), cache(lambda name: open_run(folder / Path(name).name))

    def unpacked(stored: dict[str, Any]) -> Result:
        findings, parts = list(map(finding_from, stored["findings"])), stored["parts"].items()
        for each in (each for each in findings if "histogram" in each.details):
            each.details["histogram"] = {int(value): count for value, count in each["histogram"].items()}
        runs, inner = list(map(opened, stored["runs"])), {name: unpacked(part) for name, part in parts}
        return Result(stored["command"], folder, runs, findings, tolerance, stored["details"], inner)

    with suppress(KeyError, TypeError, ValueError):
        if math.isclose(summary["tolerance"], tolerance):
            return unpacked(summary[STUDY])
    raise BadInput(
        f"{folder} holds no finished analysis at this tolerance. Run the study's own command again, with any "
        "--tolerance, --format or --audience: it plays no stored game twice."
    )


def _described(manifests: Sequence[Manifest]) -> dict[str, Any]:
    """An experiment's changes are those that all its arms share."""
    first, configs = manifests[0], {repr(each["config"]): each for each in manifests}
    shared, *others = map(changes_of, configs.values())
    return {
        "game": first["game"],
        "title": first["facts"]["title"],
        "players": first["players"],
        "seed": first["seed"],
        "difficulty": first["difficulty"] or "",
        "strategies": list(dict.fromkeys(one["name"] for each in manifests for one in each["strategies"])),
        "changes": [change for change in shared if all(change in other for other in others)],
    }


def changes_of(manifest: Manifest) -> list[dict[str, Any]]:
    """A run stores the first few. The rest can be found only while the game's own config is that of its release."""
    facts, changes = manifest["facts"], manifest["facts"].get("changes", [])
    lacking = facts.get("changed", 0) > len(changes) and manifest["simlab_version"] == __version__
    if lacking and FOLDER not in manifest and manifest["game"] in shipped_names():
        changes = config_changes(find_game(manifest["game"]).config().stored(), manifest["config"])
    return [{"key": key, "was": was, "now": now} for key, was, now in changes]


def begun(entry: Entry) -> datetime:
    """When it was first played, so that a run keeps its place when it is extended."""
    with suppress(KeyError, TypeError, ValueError):
        return datetime.fromisoformat(entry.summary["begun"]).astimezone()
    return entry.date


def versions(entries: Sequence[Entry]) -> Iterator[Version]:
    """Oldest first. One that cannot be read is told of and left out."""
    earlier: dict[str, tuple[Version, Manifest]] = {}
    for entry in (replace(each, date=begun(each)) for each in sorted(entries, key=begun)):
        try:
            version = _version(entry)
            if entry.command == RUN:
                manifest = read_manifest(entry.path)
                before, earlier[version.game] = earlier.get(version.game), (version, manifest)
                version = replace(_since(*before, version, manifest) if before else version, seed=manifest["seed"])
        except BadInput as error:
            notify(str(error))
        except (KeyError, TypeError, ValueError):
            notify(f"{entry.path} is damaged, and is left out.")
        else:
            yield version


def _version(entry: Entry) -> Version:
    summary = entry.summary
    if entry.command == RUN and summary.get("games") != _games(entry):
        summary = _from_the_games(entry)
    elif not summary:
        if not entry.arms:  # Two stored runs, compared by an earlier simlab: only their report is left.
            return Version(entry, entry.path.name.rpartition(f"-{entry.command}-")[0], "", 0, "", [], 0, [], [])
        summary = _described([read_manifest(arm) for arm in entry.arms]) | {"games": _games(entry)}
    same = ("game", "title", "players", "difficulty", "strategies", "games", "changes")
    rates = list(map(finding_from, summary.get("rates", [])))
    noted = {key: summary[key] for key in ("seed", "cards", "headline") if key in summary}
    return Version(entry, **{key: summary[key] for key in same}, rates=rates, **noted)


def _games(entry: Entry) -> int:
    return sum(len(part.games) for arm in entry.arms for part in read_ledger(arm))


def _from_the_games(entry: Entry) -> dict[str, Any]:
    run, rates = open_run(entry.path), list[Finding]()
    if run.played:
        rates += [balance.solo_result(run, TOLERANCE)] if run.solo else []
        rates += balance.win_rates(run, TOLERANCE)
    unfinished = f"Unfinished: {run.played:,} of {run.wanted:,} games." * (run.played < run.wanted)
    return summary_of(Result(RUN, run.path, [run], rates)) | {"headline": unfinished}


def _since(before: Version, old: Manifest, version: Version, new: Manifest) -> Version:
    """A value that neither run set was edited in the designer's own game."""
    laid_over, own = {change["key"] for change in (*before.changes, *version.changes)}, FOLDER in new
    code = [(RULES, old["rules_source"], new["rules_source"])] * (own and old["rules_source"] != new["rules_source"])
    differing = (*code, *config_changes(old["config"], new["config"]))
    fresh = [{"key": key, "was": was, "now": now, "since": str(before.entry.path)} for key, was, now in differing]
    edits = [each for each in fresh if own and each["key"] not in laid_over]
    return replace(version, changes=[*version.changes, *edits], fresh=fresh)
