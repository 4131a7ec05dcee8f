"""The command to try next: ready to paste, on the same table as the run at hand, with the time it should take."""

import os
import re
import shlex
import sys
from collections.abc import Iterable, Sequence
from dataclasses import replace

import joblib
import polars as pl

from simlab.analysis.findings import Finding
from simlab.report.blocks import Command
from simlab.runs.bots import is_playable
from simlab.runs.plan import UNTHINNED
from simlab.runs.stored import StoredRun

EXPERT, BEST = "expert", "master"
EXPERT_COST = 40.0
"""In games of `greedy`, as a strategy's `cost` is."""
USUAL_GAMES = 2_400
EXPLAIN_GAMES, TUNE_GAMES = 90_000, 300_000
"""About how many those commands play in all."""
DICE_ARMS, PAIR_ARMS, MOST_PAIR_ARMS = 3, 8, 26
MORE = 4
"""So many times the games halve an interval."""
DECISION_SECONDS = 3.5e-6
"""What a decision of `greedy` is taken to cost in a run that was stored without its times."""


def quoted(word: str) -> str:
    """Double quotes work in cmd, PowerShell and sh, unless the word holds something that they would expand."""
    if re.fullmatch(r"[\w+=:./-]+", word):
        return word
    # cmd, which sets PROMPT, knows no other quotes. PowerShell expands $ and ` within these.
    if sys.platform == "win32" and ("PROMPT" in os.environ or not re.search("[$`]", word)):
        return '"' + re.sub(r'(\\+)(?="|$)', r"\1\1", word).replace('"', '""') + '"'
    return shlex.quote(word) if re.search(r'["$`!]|\\$|\\\\', word) else f'"{word}"'


def command(
    run: StoredRun, name: str, *more: object, games: float = 0, same_mode: bool = True, played_by: Sequence[str] = ()
) -> Command:
    """`name` on the run's game, config, characters and strategies and, with `same_mode`, its player count or level.

    `games` is the work that it asks for, counted in games of this run.
    """
    manifest = run.manifest
    mode = ["--difficulty", manifest["difficulty"]] if manifest["difficulty"] else ["-p", run.players]
    together = ["-p", run.players] if run.solo and run.players > 1 else []
    everyone = set(manifest["characters"]) == set(run.facts["characters"]) and not manifest["fixed_characters"]
    words = [
        *("simlab", name, manifest.get("game_folder", manifest["game"])),
        *(["-c", run.path.as_posix()] if run.facts["edited"] else []),
        *(mode if same_mode else []),
        *together,
        *(word for spec in played_by or _specs([run]) for word in ("-s", spec)),
        *([] if everyone else ["--characters", ",".join(manifest["characters"])]),
        *(["--fixed-seats"] if manifest["fixed_seats"] else []),
        *more,
    ]
    return Command(" ".join(quoted(str(word)) for word in words), games * _pace(run) / joblib.cpu_count())


def replay(run: StoredRun, game_id: int) -> str:
    """Nothing for a run that this release cannot play again."""
    line = f"simlab replay {quoted(run.path.as_posix())} {game_id}"
    return Command(line, _pace(run)) if is_playable(run.manifest) else ""


def explain(run: StoredRun, topic: str, subject: str) -> Command:
    return command(run, "explain", f"{topic}.{subject}", games=EXPLAIN_GAMES, same_mode=topic != "difficulty")


def fix(run: StoredRun, rate: Finding) -> str:
    """For a rate that is surely off, or a card."""
    if rate.topic == "card":
        return impact(run, [rate.subject])
    if rate.verdict not in ("high", "low") or (run.solo and rate.topic != "difficulty"):
        return ""
    target = f"difficulty.{rate.subject}={rate['expected']:g}" if run.solo else f"{rate.topic}s"
    return command(run, "tune", "--target", target, games=TUNE_GAMES)


def check_with_expert(run: StoredRun) -> str:
    """Nothing, if the run was played as well already."""
    if any(each["name"].partition(":")[0] in (EXPERT, BEST) for each in run.manifest["strategies"]):
        return ""
    return command(run, "run", "-n", USUAL_GAMES, games=USUAL_GAMES * EXPERT_COST / _cost(run), played_by=[EXPERT])


def impact(run: StoredRun, cards: Sequence[str] = ()) -> Command:
    """The base, a ban and a grant of each card, and the pairs."""
    count = len(cards or run.facts["cards"])
    arms = 1 + 2 * count + min(count * (count - 1) // 2 * PAIR_ARMS, MOST_PAIR_ARMS)
    chosen = ["--cards", ",".join(cards)] if cards else []
    return command(run, "impact", *chosen, "-n", USUAL_GAMES, games=USUAL_GAMES * arms)


def dice(run: StoredRun) -> Command:
    return command(run, "dice", "-n", MORE * USUAL_GAMES, games=DICE_ARMS * MORE * USUAL_GAMES)


def more_games(run: StoredRun, times: int = MORE) -> Command:
    games = max(times * run.played, MORE * USUAL_GAMES)
    return command(run, "run", "-n", games, games=games)


def difficulty(runs: Sequence[StoredRun]) -> Command:
    """The same ladder with more games. Its slow rungs play fewer."""
    games = max(MORE * max(run.played for run in runs), USUAL_GAMES)
    asked = command(runs[0], "difficulty", "-n", games, same_mode=False, played_by=_specs(runs))
    return Command(asked, sum(games / max(_cost(run) / UNTHINNED, 1) * _pace(run) for run in runs) / joblib.cpu_count())


def tournament(duels: Sequence[StoredRun]) -> Command:
    """Every pair of the strategies that met in `duels`, which are weakest first. The slower of a pair sets its pace."""
    asked = command(duels[0], "tournament", "-n", USUAL_GAMES, played_by=_specs(duels))
    seconds = sum(weaker * USUAL_GAMES * _pace(run) for weaker, run in enumerate(duels, 1))
    return Command(asked, seconds / joblib.cpu_count())


def challenge(run: StoredRun, *more: object) -> Command:
    """Of the run's first strategy, with every character in every seat."""
    whole = run.manifest | {"characters": run.facts["characters"], "fixed_seats": False, "fixed_characters": False}
    return command(replace(run, manifest=whole), "challenge", *more, played_by=_specs([run])[:1])


def _specs(runs: Iterable[StoredRun]) -> list[str]:
    """A run at fixed seats lists a strategy for each seat, which may repeat. Unnamed networks are left out."""
    tables = [
        [
            each["name"] if each["spec"].rpartition("net=@")[0][:-1] == each["name"] else each["spec"]
            for each in run.manifest["strategies"]
        ]
        for run in runs
    ]
    return tables[0] if len(tables) == 1 else list(dict.fromkeys(spec for table in tables for spec in table))


def _cost(run: StoredRun) -> float:
    return float(run.facts.get("cost", 1.0))


def _pace(run: StoredRun) -> float:
    """The seconds that one core took over one of its games."""
    if timed := [part for part in run.parts if part.seconds]:
        return sum(part.seconds for part in timed) / sum(len(part.games) for part in timed)
    decisions = run.table("games", run.parts[0].games).select(pl.col("decisions").mean()).collect().item()
    return float(decisions * DECISION_SECONDS * _cost(run))
