"""Measures every other reading of the shipped games' rulings, with two players, the usual count and solo.

It rewrites each game's rulings.json, which reports quote, and the table on its page. Its runs are kept under reports/,
so the same command goes on after an interruption.
"""

import argparse
import json
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from simlab.analysis.findings import TOLERANCE
from simlab.analysis.rulings import finding_from, moves_headline
from simlab.config.rulings import Reading, other_readings
from simlab.engine.game import Game
from simlab.engine.setup import LEVELS, Setup, set_up
from simlab.experiments.arms import experiment
from simlab.experiments.rulings import TRIAL_DEALS, sift_readings, weigh_readings
from simlab.games import find_game, shipped_names
from simlab.report import words
from simlab.report.progress import shown_progress
from simlab.report.sections.rulings import headline_of, reading_of
from simlab.runs.plan import make_plan
from simlab.runs.rulings import file_of, mode_of
from simlab.runs.workers import Workers, workers_for

PAGES = Path(__file__).parents[1] / "docs" / "games"
BLOCK = re.compile(r"(?<=<!-- rulings -->\n).*?(?=<!-- /rulings -->)", re.S)


def modes(game: Game, every: bool = False) -> Iterator[tuple[str, Setup, list[Reading]]]:
    """Each with its title and the readings to try. A ruling that is idle without some setting is tried with it."""
    config, needs = game.config(), game.schema.needs
    readings = other_readings(config)
    levels = [row.name for row in config.tables.get(LEVELS, [])]
    levels = levels if every else levels[len(levels) // 2 :][:1]
    for players in (each for each in game.players if readings and (every or each in (1, 2, game.default_players))):
        for level in levels if players == 1 else [None]:
            usual = [each for each in readings if each.key not in needs]
            yield f"solo at {level}" if level else words.mode(players), set_up(game, config, players, level), usual
    for setting in dict.fromkeys(needs.values()):
        setup = set_up(game, game.config(assignments=[setting]), 1 if setting.startswith("solo.") else None)
        title = f"{words.mode(setup.players)} with `{setting}`"
        yield title, setup, [each for each in readings if needs.get(each.key) == setting]


def measure(game: Game, asked: argparse.Namespace, workers: Workers) -> Iterator[dict[str, Any]]:
    """One training serves every mode."""
    plans = {
        title: (make_plan(setup, asked.strategy, asked.games), each)
        for title, setup, each in modes(game, asked.every_mode)
    }
    if not plans:
        return
    bases = {title: plan for title, (plan, _) in plans.items()}
    with experiment("rulings", bases.values(), None, workers) as arms:
        sifted = [sift_readings(arms, plan, readings, TOLERANCE) for plan, readings in plans.values()]
        usual, *others = arms.play_all(bases, *(live for live, _ in sifted))
    for (title, base), runs, (_, idle) in zip(usual.items(), others, sifted, strict=True):
        effects = [
            {key: round(value, 4) if isinstance(value, float) else value for key, value in each.as_dict().items()}
            for each in (*weigh_readings(base, runs, TOLERANCE), *idle)
        ]
        yield {"title": title, "mode": mode_of(bases[title].setup), "games": asked.games, "effects": effects}


def page_text(game: Game, measured: list[dict[str, Any]]) -> str:
    """A row for each reading, with the mode in which it does most."""
    every = [(mode["title"], finding_from(each)) for mode in measured for each in mode["effects"]]
    lines = [
        f"What the other readings do, in points of win rate, with `{every[0][1]['strategy']}` on "
        f"{measured[0]['games']:,} games a mode ([method](../experiments.md#rulings)).",
        f"Bold marks a sure change of over 2 points. Modes: {'; '.join(each['title'] for each in measured)}.",
        "",
        "| Other reading | Largest effect | Where | Also over 2 points |",
        "|---|---|---|---|",
    ]
    for reading in map(str, other_readings(game.config())):
        own = [(title, each) for title, each in every if reading_of(each) == reading and not each["idle"]]
        own.sort(key=lambda pair: (-moves_headline(pair[1], TOLERANCE), -abs(pair[1].estimate)))
        if not own:
            lines.append(f"| `{reading}` | It changed none of {TRIAL_DEALS} deals in any mode | | |")
            continue
        (title, most), *others = own
        where = title if most["players"] == 1 else f"{headline_of(most)}, {title}"
        shift = f"**{words.shift(most)}**" if moves_headline(most, TOLERANCE) else words.shift(most)
        also = (f"{title} {words.points(each.estimate)}" for title, each in others if moves_headline(each, TOLERANCE))
        lines.append(f"| `{reading}` | {shift} | {where} | {', '.join(also)} |".replace("|  |", "| |"))
    return "\n".join(lines) + "\n"


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("names", nargs="*", metavar="GAME", default=shipped_names())
    parser.add_argument("-s", "--strategy", nargs=1, default=[], help="by default, the default bot")
    parser.add_argument("-n", "--games", type=int, default=4_800)
    parser.add_argument("--every-mode", action="store_true", help="every player count and solo level")
    parser.add_argument("-j", "--jobs", type=int)
    asked = parser.parse_args()
    with workers_for(shown_progress(), asked.jobs) as workers:
        for game in map(find_game, asked.names):
            if measured := list(measure(game, asked, workers)):
                file_of(game).write_text("[\n" + ",\n".join(map(json.dumps, measured)) + "\n]\n", encoding="utf-8")
                page = PAGES / f"{game.name}.md"
                before, after = BLOCK.split(page.read_text(encoding="utf-8"))
                page.write_text(before + page_text(game, measured) + after, encoding="utf-8")


if __name__ == "__main__":
    main()
