"""The command to try next, ready to paste."""

import re
import shlex

from simlab.runs.stored import Run


def quoted(word: str) -> str:
    """Double quotes work in every shell, Windows' too, unless the word holds something that they would expand."""
    if re.fullmatch(r"[\w@+=:,./-]+", word):
        return word
    return shlex.quote(word) if re.search(r'["$`!]|\\$|\\\\', word) else f'"{word}"'


def command(run: Run, name: str, *more: object, same_mode: bool = True) -> str:
    """`name` on the run's game and config and, with `same_mode`, at its player count or solo level."""
    manifest = run.manifest
    mode = ["--difficulty", manifest["difficulty"]] if manifest["difficulty"] else ["-p", run.players]
    words = [
        *("simlab", name, manifest.get("game_folder", manifest["game"])),
        *(["-c", run.path] if run.facts["edited"] else []),
        *(mode if same_mode else []),
        *more,
    ]
    return " ".join(quoted(str(word)) for word in words)


def replay(run: Run, game_id: int) -> str:
    return f"simlab replay {quoted(str(run.path))} {game_id}"


def find_cause(run: Run) -> str:
    """The experiment most likely to say what lies behind an uneven win rate."""
    if run.manifest["config"]["stand_ins"]:
        return command(run, "sensitivity")
    return command(run, "impact") if run.facts["cards"] else check_with_search(run)


def check_with_search(run: Run) -> str:
    return command(run, "run", "-s", "mcts:iterations=100", "-n", 1000)
