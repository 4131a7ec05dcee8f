"""What a command found, and what it was found from."""

from collections.abc import Iterable
from dataclasses import dataclass, field, replace
from pathlib import Path
from typing import Any

from simlab.analysis import balance, cards, dice, feel, rulings, shape
from simlab.analysis.challenge import shaken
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

    def __post_init__(self) -> None:
        if self.doubts:
            self.findings[:] = [_undecided(each) for each in self.findings]
        for run in self.runs if self.command in ("run", "difficulty") else ():
            self.findings[:] = [shaken(each, run, self.tolerance) for each in self.findings]

    @property
    def doubts(self) -> list[str]:
        """Why the bots cannot be trusted with a verdict."""
        return list(dict.fromkeys(doubt for run in self.runs for doubt in run.facts.get("doubts", [])))

    @property
    def warnings(self) -> list[str]:
        found = [f"Every verdict reads undecided, as {doubt}." for doubt in self.doubts]
        found += dict.fromkeys(warning for run in self.runs for warning in _warnings(run))
        found += self.cautions
        if any(each.get("challenged") for result in (self, *self.parts.values()) for each in result.findings):
            game = self.runs[0].manifest.get("game_folder", self.runs[0].manifest["game"])
            found.append(
                "Verdicts that a challenger's gain on these bots could overturn read undecided. "
                f"`simlab train {game}`, on the same config, makes bots that have learnt from their challengers."
            )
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
    solo = [balance.solo_result(run, tolerance), balance.solo_margin(run)] if run.solo else []
    findings = [
        *solo,
        *balance.bot_sources(run),
        *balance.with_gaps(balance.win_rates(run, tolerance), run),
        *balance.characters_by_seat(run),
        *balance.matchups(run, "character", tolerance),
        *balance.matchups(run, "strategy", tolerance),
        *balance.score_sources(run),
        *shape.scores_and_length(run),
        *shape.endings(run),
        *feel.feel(run),
        *shape.examples(run),
        *dice.rolls(run, tolerance),
        *(cards.card_findings(run, tolerance) if with_cards else ()),
    ]
    return Result("run", run.path, [run], findings, tolerance)


def _undecided(finding: Finding) -> Finding:
    """Whether the dice fall by their odds does not rest on the bots."""
    if finding.topic == "dice":
        return finding
    return replace(finding, verdict=finding.verdict and "undecided").noting(
        **{key: "undecided" for key in ("was", "now", "life") if finding.get(key)},
        **{key: False for key in ("dead", "dominant") if finding.get(key)},
    )


def _warnings(run: StoredRun) -> Iterable[str]:
    facts, manifest = run.facts, run.manifest
    for path in run.damaged:
        yield f"{path} is missing or damaged, and its games are left out. The same command plays them again."
    if run.played < run.wanted:
        yield f"This run is unfinished: {run.played:,} of {run.wanted:,} games. The same command goes on with it."
    if run.manifest["format_version"] < 2 and (facts.get("fitted_elsewhere") or facts.get("unfitted")):
        yield "The bots of this run had not learnt its config, and may mislead. Play it anew, and they will."
    if facts["unmodelled"]:
        yield f"These effects are unmodelled, and did nothing: {', '.join(facts['unmodelled'])}."
    if manifest["fixed_seats"] and (manifest["fixed_characters"] or len(manifest["strategies"]) > 1):
        yield "Seats were fixed, so a seat's win rate is mixed up with whoever sat in it."
    if run.wanted < facts["games_per_block"]:
        yield (
            f"It takes {facts['games_per_block']:,} games to try every seating once. Play more for an even comparison."
        )
