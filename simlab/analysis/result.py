"""What a command found, and what it was found from."""

from collections.abc import Iterable
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

from simlab.analysis import balance, cards, dice, examples, feel, gaps, rulings, shape
from simlab.analysis.findings import TOLERANCE, Finding, about
from simlab.errors import BadInput
from simlab.runs.stored import StoredRun


@dataclass(frozen=True)
class Result:
    command: str
    folder: Path
    runs: list[StoredRun]
    """The first is the base, whose game and config the result is about."""
    findings: list[Finding]
    tolerance: float = TOLERANCE
    details: dict[str, Any] = field(default_factory=dict)
    parts: dict[str, "Result"] = field(default_factory=dict)
    """What a study is made of."""
    cautions: tuple[str, ...] = ()
    """What the experiment has to warn of, beside what its runs show."""

    @property
    def warnings(self) -> list[str]:
        # The other runs of `explain` are single steps from the first, which the bots need no refitting for.
        runs = self.runs[:1] if self.command == "explain" else self.runs
        refitted = bool(self.details.get("bots"))
        found = list(dict.fromkeys(warning for run in runs for warning in _warnings(run, refitted)))
        found += self.cautions
        if about(self.findings, "playtester") and self.runs[0].manifest["config"]["stand_ins"]:
            found.append(
                "The bots played with stand-in components. Unless the playtesters did too, their scores do not "
                "compare: type in the real values first."
            )
        return found

    @property
    def rulings(self) -> list[Finding]:
        """The rulings that are known to move the headline, where the command has one."""
        return rulings.weighty(self.runs, self.tolerance) if self.command in ("run", "study", "difficulty") else []

    def as_dict(self) -> dict[str, Any]:
        manifest = self.runs[0].manifest
        return {
            "command": self.command,
            **{key: manifest[key] for key in ("game", "players", "difficulty", "seed", "simlab_version")},
            "strategies": list(dict.fromkeys(each["name"] for run in self.runs for each in run.manifest["strategies"])),
            "games": sum(run.played for run in self.runs),
            "path": str(self.folder),
            "runs": [str(run.path) for run in self.runs],
            "tolerance": self.tolerance,
            "stand_ins": len(manifest["config"]["stand_ins"]),
            "warnings": self.warnings,
            "rulings": [finding.as_dict() for finding in self.rulings],
            **self.details,
            "findings": [finding.as_dict() for finding in self.findings],
        }


def analyse(run: StoredRun, tolerance: float = TOLERANCE, with_cards: bool = True) -> Result:
    """All that one run shows."""
    if not run.played:
        raise BadInput(f"{run.path} holds no whole part yet. Run the command that made it again.")
    solo = [balance.solo_result(run, tolerance), balance.solo_margin(run)] if run.players == 1 else []
    findings = [
        *solo,
        *gaps.with_gaps(balance.win_rates(run, tolerance), run),
        *balance.characters_by_seat(run),
        *balance.matchups(run, "character", tolerance),
        *balance.matchups(run, "strategy", tolerance),
        *balance.score_sources(run),
        *shape.scores_and_length(run),
        *shape.endings(run),
        *feel.feel(run),
        *examples.examples(run),
        *dice.rolls(run, tolerance),
        *(cards.card_findings(run, tolerance) if with_cards else ()),
    ]
    return Result("run", run.path, [run], findings, tolerance)


def _warnings(run: StoredRun, refitted: bool) -> Iterable[str]:
    """Bots that were `refitted` are the old ones still, if those played as well."""
    facts, manifest = run.facts, run.manifest
    for path in run.damaged:
        yield f"{path} is missing or damaged, and its games are left out. The same command plays them again."
    if run.played < run.wanted:
        yield f"This run is unfinished: {run.played:,} of {run.wanted:,} games. The same command goes on with it."
    game, rungs = manifest.get("game_folder", manifest["game"]), facts.get("rungs", {})
    for kind in dict.fromkeys("npz" if name in rungs else "toml" for name in facts["fitted_elsewhere"] if not refitted):
        own_weights = kind == "toml" and not any(".toml" in name for name in facts["fitted_elsewhere"])
        other = "an earlier version of this config" if own_weights and not facts["edited"] else "another config"
        yield (
            f"The bots were fitted to {other} and may play this one less well. `simlab train {game} -o "
            f"bots.{kind}`, with the same -c and --set, fits them to it; then play with -s bots.{kind}."
        )
    if facts["unfitted"]:
        yield "This game has no fitted weights, so greedy is weak at it and may mislead. Check with -s skilled."
    if facts["unmodelled"]:
        yield f"These effects are unmodelled, and did nothing: {', '.join(facts['unmodelled'])}."
    if manifest["fixed_seats"] and (manifest["fixed_characters"] or len(manifest["strategies"]) > 1):
        yield "Seats were fixed, so a seat's win rate is mixed up with whoever sat in it."
    if run.wanted < facts["games_per_block"]:
        yield (
            f"It takes {facts['games_per_block']:,} games to try every seating once. Play more for an even comparison."
        )
