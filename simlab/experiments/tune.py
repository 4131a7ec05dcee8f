"""`tune`: find the levers unless they are given, then a few different fixes, and put each to the test."""

from collections.abc import Iterator, Sequence
from contextlib import suppress
from dataclasses import dataclass, replace
from functools import partial
from itertools import takewhile
from pathlib import Path

from simlab.analysis.changes import differences, harms
from simlab.analysis.findings import Finding, about
from simlab.analysis.result import Result
from simlab.analysis.screening import Array
from simlab.config.config import Config, is_under
from simlab.config.listing import values_of
from simlab.engine.setup import LEVELS, set_up
from simlab.errors import BadInput
from simlab.experiments.arms import Arms, experiment
from simlab.experiments.fix_search import MOST_STEPS, Cells, FixSearch, Ranges
from simlab.experiments.levers import Lever, with_cells
from simlab.experiments.targets import (
    CONFIRMING,
    TUNED_FILE,
    Target,
    modes_of,
    parse_targets,
    rates_of,
    write_changes,
)
from simlab.experiments.variants import bounds, parse_vary, place_of, replanned
from simlab.runs.bots import NETWORKS
from simlab.runs.plan import MAX_SEED, Plan, digest_of
from simlab.runs.stored import StoredRun
from simlab.runs.training import played_by, trained
from simlab.runs.workers import Workers

MOST_FIXES, MOST_TESTS, MOST_ATTEMPTS = 3, 8, 5
"""A fix that fails its test is adjusted by what the test showed, and tested again. All the fixes share the tests."""
SCREEN_SHARE, SIDE_SHARE = 0.5, 0.5
"""Of a trial's games: the screen's unit, and an arm at another player count."""

LENGTH_SHARE = 0.2
"""A fix may change the game's mean length by this share."""
SPARING_SEEDS = 500
"""The side effects that are reported come from other seeds than those that the search went by."""

Mode = str | None
"""A solo level, or None for the plan's own table."""


@dataclass(frozen=True)
class _Fix:
    cells: Cells
    rates: list[Finding]
    runs: dict[Mode, StoredRun]
    bots: Plan | None

    @property
    def miss(self) -> float:
        return max(abs(each.estimate - each["expected"]) for each in self.rates)

    @property
    def preference(self) -> tuple[bool, int]:
        """The confirmed come first, and then the small."""
        return any(each.verdict != "fair" for each in self.rates), len(self.cells)

    @property
    def networks(self) -> str | None:
        """The file of those that played it, if they were trained for it."""
        kept = (str(path) for run in self.runs.values() for path in run.path.glob(f"{NETWORKS}/*.npz"))
        return next(kept, None) if self.bots else None


def tune(
    plan: Plan,
    vary: Sequence[str],
    aims: Sequence[str],
    trials: int,
    out: Path | None,
    workers: Workers,
    tolerance: float,
) -> Result:
    if trials < 1:
        raise BadInput(f"--trials must be 1 or more, not {trials}.")
    varied = parse_vary(vary, plan) if vary else {}
    ranges, targets = dict(_range(plan, key, text) for key, text in varied.items()), parse_targets(aims, plan)
    with experiment("tune", [plan], out, workers, [varied, targets]) as arms:
        tuner = _Tuner(plan, targets, arms, tolerance)
        start = tuner.test({})
        fixes = [] if start.miss <= tolerance else list(tuner.fixes(ranges, trials))
        met = sorted((fix for fix in fixes if fix.miss <= tolerance), key=lambda fix: fix.preference)
        met.sort(key=lambda fix: harms([each for each in tuner.side_effects(start, fix) if each["elsewhere"]]))
        offered = met or [min([start, *fixes], key=lambda fix: fix.miss)]
        findings, details, was = [], [], values_of(plan.setup.base)
        for number, fix in enumerate(offered, 1):
            rates = [now.noting(base=old.estimate, fix=number) for old, now in zip(start.rates, fix.rates, strict=True)]
            findings += [each if number == 1 else replace(each, topic="fix").noting(of=each.topic) for each in rates]
            findings += [
                replace(each, topic="side_effect").noting(fix=number) for each in tuner.side_effects(start, fix)
            ]
            path = arms.folder / (TUNED_FILE if number == 1 else f"tuned-{number}.toml")
            path = write_changes(path, fix.cells)
            changes = [{"key": key, "was": was[key], "now": now} for key, now in fix.cells.items()]
            bots = {"bots": fix.networks, "bots_changed": bool(fix.bots)}
            details.append({"changes": changes, "met": fix.miss <= tolerance, "config": str(path), **bots})
    searches = tuner.searches.values()
    summary = {
        **details[0],
        "met_in_search": tuner.promising or start.miss <= tolerance,
        "trials": sum(search.trials for search in searches),
        "screened": max((search.screened.among for search in searches), default=0),
        "fixes": details,
        "ranges": varied,
        "rejected": len(fixes) - len(met),
        "harmful": list(tuner.spared.values()).count(False),
    }
    runs = [run for fix in offered for run in fix.runs.values()]
    return Result("tune", arms.folder, runs, findings, tolerance, summary)


def _range(plan: Plan, key: str, text: str) -> tuple[Lever, tuple[float, float]]:
    ends, (cell, place) = bounds(key, text), place_of(plan.setup.base, key)
    if not ends:
        raise BadInput(f"--vary {key}={text} must be a range for `tune`, as in {key}=1..8.")
    value, step = Lever(cell, place, 0).number(values_of(plan.setup.base)[cell]), (ends[1] - ends[0]) / MOST_STEPS
    if type(value) not in (float, type(ends[0])):
        raise BadInput(
            f"{key} is {value!r}, which the range {text} does not fit. `tune` varies numbers; `sweep` takes any values."
        )
    return Lever(cell, place, (round(step) if isinstance(value, int) else step) or 1), ends


class _Tuner:
    def __init__(self, plan: Plan, targets: list[Target], arms: Arms, tolerance: float) -> None:
        self.plan, self.targets, self.arms, self.tolerance = plan, targets, arms, tolerance
        self.modes, self.searches = modes_of(plan, targets), dict[Mode, FixSearch]()
        self.say, self.promising, self.tests = arms.workers.watcher.say, False, 0
        self.spared: dict[tuple[Mode, str], bool] = {}
        played = {mode.setup.players for mode in self.modes.values()}
        self.other_counts: list[Plan] = []
        for players in (count for count in plan.setup.game.players if count not in played):
            with suppress(BadInput):  # as with too few --characters for it
                self.other_counts.append(replanned(plan, plan.setup.base, players))

    def fixes(self, ranges: Ranges, trials: int) -> Iterator[_Fix]:
        """No two move the same value. Within `ranges` there is one."""
        most = 1 if ranges else MOST_FIXES
        screen_games = max(int(self.plan.games * SCREEN_SHARE / len(self.modes)), 1)
        for level, mode in self.modes.items():
            own = [each for each in self.targets if each.level == level]
            plan = _flattened(mode) if level and mode.setup.level else mode
            self.searches[level] = FixSearch(plan, own, ranges, screen_games, self.arms, self.tolerance)
        banned: dict[Mode, set[str]] = {level: set() for level in self.modes}
        for number in takewhile(lambda _: self.tests < MOST_TESTS, range(1, most + 1)):
            self.say(f"Searching for fix {number}.")
            if not (found := self._fix(banned, max(trials // most, 1))):
                return
            fix, mixes = found
            yield fix
            for level, mix in mixes.items():
                banned[level] |= set(self.searches[level].cells(mix))

    def test(self, cells: Cells, bots: Plan | None = None) -> _Fix:
        """On seeds that no search or test has seen. Training starts from `bots`."""
        self.tests += bool(cells)
        seed = (self.plan.seed + 1 + self.tests) % MAX_SEED
        changed = replanned(played_by(self.plan, bots) if bots else self.plan, with_cells(self.plan.setup.base, cells))
        plans = modes_of(replace(changed, games=changed.games * CONFIRMING, seed=seed), self.targets)
        taught = dict(zip(plans, trained(list(plans.values()), self.arms.workers), strict=True))
        runs, first = self.arms.play(taught), next(iter(taught.values()))
        bots = first if cells and first.settings["strategies"] != self.plan.settings["strategies"] else None
        return _Fix(cells, rates_of(runs, self.targets, self.tolerance, MOST_TESTS), runs, bots)

    def side_effects(self, start: _Fix, fix: _Fix) -> Iterator[Finding]:
        """Other player counts play the same deals before and after."""
        if not fix.cells:
            return
        pairs = [(start.runs[level], run) for level, run in fix.runs.items()]
        config = with_cells(self.plan.setup.base, fix.cells)
        pairs += filter(None, (self._before_and_after(plan, config) for plan in self.other_counts))
        for old, new in pairs:
            for each in differences(old, new, self.tolerance, len(pairs), with_cards=False):
                where = {"of": each.topic, "players": new.players, "level": new.manifest["difficulty"]}
                yield each.noting(**where, elsewhere=new not in fix.runs.values())

    def _before_and_after(
        self, plan: Plan, config: Config, screening: bool = False
    ) -> tuple[StoredRun, StoredRun] | None:
        """None for a mode that the config does not change."""
        seeds = SPARING_SEEDS if screening else 1
        before = replace(plan, games=max(int(plan.games * SIDE_SHARE), 1), seed=(plan.seed + seeds) % MAX_SEED)
        after = replanned(before, config)
        if after.setup.components.tobytes() == before.setup.components.tobytes():
            return None
        runs = self.arms.play({"before": before, "after": after}, screening)
        return runs["before"], runs["after"]

    def _spares(self, level: Mode, cells: Cells) -> bool:
        """Whether a change keeps the game's length, and leaves the other player counts as fair as they were."""
        own, others = self.modes[level], [] if level else self.other_counts
        config = with_cells(self.plan.setup.base, _scoped(own, cells) if level else cells)

        def whole(plan: Plan) -> bool:
            if not (runs := self._before_and_after(plan, config, screening=True)):
                return True
            found = list(differences(*runs, self.tolerance, len(others) + 1, with_cards=False))
            (length,) = about(found, "length")
            return abs(length.estimate) <= LENGTH_SHARE * length["base"] and (plan is own or not harms(found))

        if (key := (level, digest_of(cells))) not in self.spared:
            self.spared[key] = not cells or all(map(whole, [*others, own]))
        return self.spared[key]

    def _fix(self, banned: dict[Mode, set[str]], trials: int) -> tuple[_Fix, dict[Mode, Array]] | None:
        tested: list[tuple[_Fix, dict[Mode, Array]]] = []
        for search in self.searches.values():
            search.start_over()
        while len(tested) < MOST_ATTEMPTS and self.tests < MOST_TESTS:
            found = {
                level: search.find(banned[level], trials, partial(self._fits, level), partial(self._spares, level))
                for level, search in self.searches.items()
            }
            mixes = {level: mix for level, mix in found.items() if mix is not None}
            cells = {key: now for level, mix in mixes.items() for key, now in self._written(level, mix).items()}
            if len(mixes) < len(found) or not cells or any(cells == fix.cells for fix, _ in tested):
                break
            self.promising |= all(self.searches[level].miss(mix) <= self.tolerance for level, mix in mixes.items())
            fix = self.test(cells, tested[-1][0].bots if tested else None)
            tested.append((fix, mixes))
            for level, mix in mixes.items():
                self.searches[level].go_on_from(mix, fix.runs[level], fix.bots)
            if fix.miss <= self.tolerance:
                break
        return min(tested, key=lambda each: each[0].miss, default=None)

    def _written(self, level: Mode, mix: Array) -> Cells:
        cells = self.searches[level].cells(mix)
        return _scoped(self.modes[level], cells) if level else cells

    def _fits(self, level: Mode, cells: Cells) -> bool:
        """Whether the game still sets up in every mode."""
        try:
            config = with_cells(self.plan.setup.base, _scoped(self.modes[level], cells) if level else cells)
            for plan in [self.modes[level]] if level else [*self.modes.values(), *self.other_counts]:
                set_up(plan.setup.game, config, plan.setup.players, plan.setup.difficulty)
        except BadInput:
            return False
        return True


def _flattened(level: Plan) -> Plan:
    """With the level's own `changes` written into the config, so that they too can be moved."""
    config: Config = level.setup.config
    return replanned(level, with_cells(config, {config.key(LEVELS, level.setup.level, "changes"): ""}))


def _scoped(level: Plan, cells: Cells) -> Cells:
    """The same change for one solo level alone: what is not in its row goes into its `changes`."""
    if not level.setup.level:
        return cells
    row = level.setup.base.key(LEVELS, level.setup.level)
    own = {key: value for key, value in cells.items() if is_under(key, row)}
    had = [each.strip() for each in level.setup.level.changes.split(";") if each.strip()]
    added = [f"{key}={value}" for key, value in cells.items() if key not in own]
    left = [each for each in had if each.partition("=")[0].strip() not in cells]
    return own | ({f"{row}.changes": "; ".join([*left, *added])} if added else {})
