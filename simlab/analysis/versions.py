"""What each stored run or experiment was, in a line: what changed, who played, how many games, and the win rates."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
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
from simlab.runs.format import FOLDER, Manifest
from simlab.runs.parts import read_ledger
from simlab.runs.stored import open_run, read_manifest

RATES = ("difficulty", "character", "seat", "strategy")
RULES = "rules"
"""The key of a change to a game's code."""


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
    headline: str = ""
    """An experiment's first sentence, or what stands in the way of a run's rates."""


def summary_of(result: Result) -> dict[str, Any]:
    """What summary.json keeps, beside the date, the label and the headline."""
    rates = [each.as_dict() for each in result.findings if each.topic in RATES and result.command == RUN]
    base = _described([run.manifest for run in result.runs])
    return base | {"games": sum(run.played for run in result.runs), "rates": rates}


def _described(manifests: Sequence[Manifest]) -> dict[str, Any]:
    """An experiment's changes are those that all its arms share."""
    first, configs = manifests[0], {repr(each["config"]): each for each in manifests}
    shared, *others = map(_changes, configs.values())
    return {
        "game": first["game"],
        "title": first["facts"]["title"],
        "players": first["players"],
        "difficulty": first["difficulty"] or "",
        "strategies": list(dict.fromkeys(one["name"] for each in manifests for one in each["strategies"])),
        "changes": [change for change in shared if all(change in other for other in others)],
    }


def _changes(manifest: Manifest) -> list[dict[str, Any]]:
    """A run of format 1 did not store them."""
    facts, changes = manifest["facts"], manifest["facts"].get("changes", [])
    lacking = facts["edited"] and ("changes" not in facts or facts.get("changed", 0) > len(changes))
    if lacking and FOLDER not in manifest and manifest["game"] in shipped_names():
        changes = config_changes(find_game(manifest["game"]).config().stored(), manifest["config"])
    return [{"key": key, "was": was, "now": now} for key, was, now in changes]


def versions(entries: Sequence[Entry]) -> Iterator[Version]:
    """One that cannot be read is told of and left out."""
    earlier: dict[str, tuple[Version, Manifest]] = {}
    for entry in entries:
        try:
            version = _version(entry)
            if entry.command == RUN and FOLDER in (manifest := read_manifest(entry.path)):
                edits = _edits(*earlier[version.game], version, manifest) if version.game in earlier else []
                earlier[version.game] = version, manifest
                version = replace(version, changes=[*version.changes, *edits])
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
    return Version(entry, **{key: summary[key] for key in same}, rates=rates, headline=summary.get("headline", ""))


def _games(entry: Entry) -> int:
    return sum(len(part.games) for arm in entry.arms for part in read_ledger(arm))


def _from_the_games(entry: Entry) -> dict[str, Any]:
    run, rates = open_run(entry.path), list[Finding]()
    if run.played:
        rates += [balance.solo_result(run, TOLERANCE)] if run.players == 1 else []
        rates += balance.win_rates(run, TOLERANCE)
    unfinished = f"Unfinished: {run.played:,} of {run.wanted:,} games." * (run.played < run.wanted)
    return summary_of(Result(RUN, run.path, [run], rates)) | {"headline": unfinished}


def _edits(before: Version, old: Manifest, version: Version, new: Manifest) -> list[dict[str, Any]]:
    """What was edited in a designer's own game between two runs. A value that either run set says nothing of it."""
    laid_over = {change["key"] for change in (*before.changes, *version.changes)}
    code = [(RULES, old["rules_source"], new["rules_source"])] * (old["rules_source"] != new["rules_source"])
    edits = [*code, *(each for each in config_changes(old["config"], new["config"]) if each[0] not in laid_over)]
    return [{"key": key, "was": was, "now": now, "since": str(before.entry.path)} for key, was, now in edits]
