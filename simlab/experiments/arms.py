"""An experiment's folder: one ordinary run for each of its arms."""

import json
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager
from pathlib import Path
from typing import Any, TypeVar

from simlab.errors import BadInput
from simlab.runs.bots import table_of
from simlab.runs.execute import execute, games_missing
from simlab.runs.folder import check_folder, require_free, write_json, writing_to
from simlab.runs.format import EXPERIMENT_FILE, FORMAT_VERSION
from simlab.runs.plan import Plan, default_folder, digest_of, slug
from simlab.runs.stored import StoredRun
from simlab.runs.training import trained
from simlab.runs.workers import Workers

Key = TypeVar("Key")


class Arms:
    def __init__(self, folder: Path, workers: Workers) -> None:
        self.folder, self.workers = folder, workers

    def play(self, plans: Mapping[Key, Plan], screening: bool = False) -> dict[Key, StoredRun]:
        return self.play_all(plans, screening=screening)[0]

    def play_all(self, *groups: Mapping[Any, Plan], screening: bool = False) -> list[dict[Any, StoredRun]]:
        """An arm's folder is named after its settings, so an arm that is already there is not played again.

        One training serves all the arms. For `screening`, whose figures are never reported, bots play as they are.
        """
        if not screening:
            ready = iter(trained([plan for plans in groups for plan in plans.values()], self.workers))
            groups = tuple({key: next(ready) for key in plans} for plans in groups)
        missing: dict[Path, tuple[int, float]] = {}
        for plan in (plan for plans in groups for plan in plans.values()):
            check_folder(self._folder(plan), plan)
            missing[self._folder(plan)] = games_missing(plan, self._folder(plan)), plan.cost
        work = sum(games * cost for games, cost in missing.values())
        self.workers.watcher.expect(sum(games for games, _ in missing.values()), work)
        return [
            {key: execute(plan, self._folder(plan), self.workers, expected=True) for key, plan in plans.items()}
            for plans in groups
        ]

    def _folder(self, plan: Plan) -> Path:
        name = slug(
            f"{plan.setup.players}p {plan.setup.difficulty or ''} {' v '.join(each.name for each in plan.strategies)}"
        )
        return self.folder / f"{name}-{digest_of(plan.settings)}"


@contextmanager
def experiment(
    command: str, plans: Iterable[Plan], out: Path | None, workers: Workers, question: Any = None
) -> Iterator[Arms]:
    """Claim a folder. `plans` and `question` name it, and tell it apart from another experiment's."""
    plans = list(plans)
    identity = digest_of([question, *(plan.settings for plan in plans)])
    folder = out or default_folder(plans[0].setup.game, command, plans[0].label, identity)
    with claimed(folder, command, identity, strategies=table_of([plan.settings["strategies"] for plan in plans])):
        yield Arms(folder, workers)


@contextmanager
def claimed(folder: Path, command: str, identity: str, **noted: Any) -> Iterator[None]:
    marker = {"command": command, "settings": identity}
    if require_free(folder, EXPERIMENT_FILE) and not marker.items() <= _read(folder).items():
        raise BadInput(f"{folder} holds a different experiment. Give another --out.")
    with writing_to(folder):
        write_json(folder / EXPERIMENT_FILE, _read(folder) or {"format_version": FORMAT_VERSION} | marker | noted)
        yield


def _read(folder: Path) -> dict[str, Any]:
    try:
        return dict(json.loads((folder / EXPERIMENT_FILE).read_bytes()))
    except (OSError, ValueError, TypeError):
        return {}
