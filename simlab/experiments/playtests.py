"""Reads the scores of real solo games."""

import re
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import Field, ValidationError

from simlab.analysis.playtests import Playtest
from simlab.bots.loading import load_strategy
from simlab.config.layering.draft import Draft
from simlab.config.mistakes import Mistakes
from simlab.config.reading import files, workbook
from simlab.config.reading.headings import sheet_of
from simlab.config.schema import Model, Row
from simlab.engine.setup import Setup, set_up
from simlab.engine.table import GameTable
from simlab.errors import BadInput, match, plain
from simlab.notices import listed, notify
from simlab.runs.plan import Plan

COLUMNS = ("player", "character", "level", "score", "bot_score")
MARKS = ("assisted", "rivals")
"""What `simlab play` adds: the hints and undos, and the bots of a game that was not solo."""
TRIAL_GAMES = 100
_NO_SCORE = ("", "_", "?", "n/a", "na", "dnf", "\N{EN DASH}", "\N{EM DASH}")
_SUM = re.compile(r"=?[-+]?\d{1,6}([-+]\d{1,6}){1,40}")


class _Score(Model):
    points: int = Field(ge=-100_000, le=100_000)


class _Logged(NamedTuple):
    where: str
    player: str
    character: str | None
    level: str
    score: int
    bot_score: int | None


def read_playtests(path: Path, plan: Plan) -> list[Playtest]:
    setup, problems = plan.setup, Draft(plan.setup.game.schema)
    logged, unscored = list[_Logged](), list[str]()
    assisted = not_solo = 0
    for origin, grid in _grids(path, setup):
        for where, cells in _lines(problems, grid, origin, setup):
            with problems.noting():
                if cells["rivals"] and not cells["level"]:
                    not_solo += 1
                elif plain(cells["score"]) in _NO_SCORE:
                    unscored.append(where)
                else:
                    assisted += plain(cells["assisted"]) not in (*_NO_SCORE, "no", "false", "0")
                    logged.append(_logged(where, cells, setup))
    if problems.mistakes:
        raise Mistakes(problems.mistakes)
    if not_solo:
        notify(f"{path}: Left out: {not_solo} of its games, which were not solo.")
    if assisted:
        notify(f"{path}: {assisted} of its games had hints or undo, so the placing may be too high.")
    games = list(_against_the_rival(logged, unscored, setup))
    if logged and not games:
        raise BadInput(f"{path}: Add the column 'bot_score', or fill it in. {_shape(setup)}")
    if not games:
        raise BadInput(f"{path} has no games with scores. Add a row for each under the headings. {_shape(setup)}")
    if unscored:
        rows = "; ".join(where.removeprefix(f"{path}, ") for where in unscored[:20]) + "; ..." * (len(unscored) > 20)
        notify(f"{path}: No score, so left out: {rows}. If those were losses, the placing is too high.")
    names = {plain(each.player): each.player for each in reversed(games)}
    return [each._replace(player=names[plain(each.player)]) for each in games]


def _needed(setup: Setup) -> list[str]:
    return [column for column in COLUMNS[:-1] if column != "character" or setup.characters]


def _shape(setup: Setup) -> str:
    return (
        f"A log has one row for each game, with the columns {', '.join(_needed(setup))} and, where the score of "
        f"{setup.game.solo_bot} varies, that score in bot_score."
    )


def _grids(path: Path, setup: Setup) -> Iterator[tuple[str, files.Grid]]:
    """Of a workbook, each sheet that has a log's headings."""
    if path.suffix.lower() in workbook.SUFFIXES:
        book, grids = workbook.Workbook(path), {}
        for title in book.sheets:
            with suppress(BadInput) if len(book.sheets) > 1 else nullcontext():
                grids[title] = [[_stripped(cell) for cell in row] for row in book.grid(title)]
        fits = {title: files.best_fit(grid, COLUMNS) for title, grid in grids.items()}
        logs = [title for title, fit in fits.items() if fit >= min(max(fits.values()), len(_needed(setup)))]
        if others := [title for title in book.sheets if title not in logs]:
            notify(f"{path}: Not read: the sheet{'s' * (len(others) > 1)} {listed(others)}.")
        yield from ((f"{path}, sheet {title}", grids[title]) for title in logs)
    elif re.match(r'\s*(\{\s*"|\[\s*[{\]])', files.read_text(path)):
        raise BadInput(f"{path} is JSON. Export the plays as CSV or as a workbook. {_shape(setup)}")
    else:
        yield str(path), files.read_csv(path, set(COLUMNS))


def _stripped(cell: str) -> str:
    return cell if isinstance(cell, files.Unreadable) else cell.strip()


def name_the_rival(grid: files.Grid, setup: Setup) -> str:
    """A column that is headed by the solo opponent's name becomes `bot_score`. Returns that name."""
    rival = plain(setup.game.solo_bot).removeprefix("the_")
    for _, row in files.top_rows(grid):
        if files.best_fit([row], COLUMNS) > 1:
            row[:] = ["bot_score" if rival and plain(cell) in (rival, f"{rival}_score") else cell for cell in row]
    return rival


def _lines(problems: Draft, grid: files.Grid, origin: str, setup: Setup) -> Iterator[tuple[str, dict[str, str]]]:
    rival = name_the_rival(grid, setup)
    marks = [mark for mark in MARKS if any(mark in row for _, row in files.top_rows(grid))]
    try:
        sheet = sheet_of(problems.note, grid, origin, [*COLUMNS, *marks], _needed(setup))
    except BadInput as error:
        raise BadInput(f"{error} {_shape(setup)}") from None
    sheet.refuse_rows_above(lambda cells: cells["score"].isdecimal() and bool(cells["level"]))
    for where, cells in sheet.lines(problems.note, lambda columns, text: len(columns) > 1):
        if plain(cells["player"]).removeprefix("the_") == rival and "bot_score" not in cells:
            raise BadInput(f"{where} is a row for {setup.game.solo_bot} alone. {_shape(setup)}")
        yield where, dict.fromkeys([*COLUMNS, *MARKS], "") | cells


def _logged(where: str, cells: dict[str, str], setup: Setup) -> _Logged:
    column = "player"
    try:
        player = Row.model_validate({"name": cells[column]}).name
        column = "character"
        character = match(cells[column], setup.characters, column) if cells[column] else None
        column = "level"
        if not cells[column]:
            raise BadInput("The cell is empty. Name the level that was played.")
        level = str(set_up(setup.game, setup.base, 1, cells[column]).difficulty)
        score = _points(cells[column := "score"])
        column = "bot_score"
        bot_score = None if plain(cells[column]) in _NO_SCORE else _points(cells[column])
    except BadInput as error:
        raise BadInput(f"{where}, column {column}: {error}") from None
    except ValidationError:
        remedy = "Write a name of up to 60 letters" if column == "player" else "Write a whole number"
        raise BadInput(f"{where}, column {column}: {remedy}, not {cells[column]!r}.") from None
    return _Logged(where, player, character, level, score, bot_score)


def _points(cell: str) -> int:
    """Apps keep a score as it was typed, such as 60+25-5. With no + in it, 84-91 could be the two scores."""
    typed = cell.replace(" ", "").replace("\N{MINUS SIGN}", "-")
    is_sum = _SUM.fullmatch(typed) and ("+" in typed or "=" in typed)
    return _Score.model_validate({"points": sum(map(int, re.findall(r"-?\d+", typed))) if is_sum else cell}).points


def _against_the_rival(logged: list[_Logged], unscored: list[str], setup: Setup) -> Iterator[Playtest]:
    """Where the score to beat is fixed, it is the level's, whatever the log says. Adds to `unscored`."""
    for level in dict.fromkeys(each.level for each in logged):
        games, rival = [each for each in logged if each.level == level], _rivals_scores(setup, level)
        fixed = int(rival[0]) if rival.min() == rival.max() else None
        if fixed is not None and (others := {each.bot_score for each in games} - {None, fixed}):
            notify(
                f"At {level} the score to beat is always {fixed}, which stands for the log's {listed(list(others))}."
            )
        for each in games:
            if fixed is None and each.bot_score == 0 and rival.mean() > 3 * rival.std():
                raise BadInput(
                    f"{each.where}, column bot_score: {setup.game.solo_bot} scores about {rival.mean():.0f} here, "
                    "so 0 cannot be the score. Write it in, or leave the cell empty to leave the game out."
                )
            if (to_beat := each.bot_score if fixed is None else fixed) is None:
                unscored.append(each.where)
            else:
                yield Playtest(each.player, each.character, level, each.score - to_beat)


def _rivals_scores(setup: Setup, level: str) -> np.ndarray:
    """In a few games of poor play and of better, since the rival's score may follow the player's."""
    solo = set_up(setup.game, setup.base, 1, level)
    count = 2 if setup.game.debug else TRIAL_GAMES
    played = (GameTable(solo, [load_strategy(name, solo)]).play(range(count)) for name in ("random", "greedy"))
    return np.concatenate([batch.matches["scores"]["bot"] for batch in played])
