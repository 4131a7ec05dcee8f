"""Reads the scores of real solo games."""

import re
from collections import defaultdict
from collections.abc import Iterator
from contextlib import nullcontext, suppress
from pathlib import Path
from typing import NamedTuple

import numpy as np
from pydantic import Field, ValidationError

from simlab.analysis.playtests import Playtest
from simlab.checks.conformance import table_for
from simlab.config.layering.draft import Draft
from simlab.config.mistakes import Mistakes
from simlab.config.reading import files, workbook
from simlab.config.reading.column_names import column_for, words_of
from simlab.config.reading.headings import in_brief, sheet_of
from simlab.config.schema import Model, Row
from simlab.engine.setup import Setup, set_up
from simlab.errors import BadInput, match, plain
from simlab.experiments import bg_stats
from simlab.experiments.bg_stats import BOTS, is_title, rival_of
from simlab.notices import listed, notify
from simlab.runs.plan import Plan

COLUMNS = ("player", "character", "level", "score", "bot_score")
MARKS = ("assisted", "rivals")
"""What `simlab play` adds: the hints and undos, and the bots of a game that was not solo."""
TRIAL_GAMES = 100
UNNAMED, UNSCORED = "the player", "No score"
_UNFINISHED = ("incomplete", "unfinished", "abandoned", "ignored", "ignore")
_FINISHED = ("complete", "completed", "finished")
_NO = re.compile(r"no?|false|0([.,]0*)?(e\+0+)?")
_GAME_NUMBER = re.compile(r"(game|play|test)?[\W\d_]*")
_OWN_SIDE = "player|my|your|human"
_TOTAL, _SCORE = "({})(_s)?_(total|final)(_score|_points|_vp)?", "({})(_s)?_(score|points|vp)"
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
    logged, left_out, assisted = list[_Logged](), defaultdict[str, list[str]](list), 0
    plays = [(where, defaultdict(str, cells)) for where, cells in _plays(problems, path, setup)]
    # The column `game` may only count the games.
    names_games = not all(_GAME_NUMBER.fullmatch(plain(cells["game"])) for _, cells in plays)
    elsewhere = f"Not {setup.game.title}"
    for where, cells in plays:
        with problems.noting():
            if names_games and cells["game"] and not is_title(cells["game"], setup.game):
                left_out[elsewhere].append(f"{where} ({cells['game'][:60]!r})")
            elif reason := _why_left_out(where, cells):
                left_out[reason].append(where)
            else:
                assisted += _is_marked(cells["assisted"])
                logged.append(_logged(where, cells, setup))
    if problems.mistakes:
        raise Mistakes(problems.mistakes)
    if assisted:
        notify(f"{path}: {assisted} of its games had hints or undo, so the placing may be too high.")
    games = list(_against_the_rival(logged, left_out[UNSCORED], setup))
    for reason, places in left_out.items():
        if rows := in_brief([where.removeprefix(f"{path}, ") for where in places]):
            caution = " If those were losses, the placing is too high." * (reason == UNSCORED)
            notify(f"{path}: {reason}, so left out: {rows}.{caution}")
    if not games:
        lack = (
            "Add the column 'bot_score', or fill it in"
            if logged
            else f"It has no games with scores of {setup.game.title}"
        )
        hint = " Where there is a column 'game', it must say so." * (not logged and elsewhere in left_out)
        raise BadInput(f"{path}: {lack}.{hint} {_shape(setup)}")
    names = {plain(each.player): each.player for each in reversed(games)}
    return [each._replace(player=names[plain(each.player)]) for each in games]


def _is_marked(cell: str) -> bool:
    return plain(cell) not in _NO_SCORE and not _NO.fullmatch(plain(cell))


def _why_left_out(where: str, cells: dict[str, str]) -> str:
    if any(_is_marked(cells[mark]) for mark in _UNFINISHED):
        return "Marked as incomplete or ignored"
    if any(_NO.fullmatch(plain(cells[mark])) for mark in _FINISHED):
        return "Marked as unfinished"
    if cells["rivals"] and not cells["level"]:
        return "Not solo"
    if cells[bg_stats.NO_LEVEL]:
        return "No level named as its board or variant"
    if plain(cells["score"]) in _NO_SCORE:
        return UNSCORED
    if not re.fullmatch(r"(1([.,]0+)?)?", cells["quantity"]):
        notify(f"{where} has one score, so it counts as one game, not as {cells['quantity'][:20]}.")
    return ""


def _needed(setup: Setup) -> list[str]:
    return [*["character"] * bool(setup.characters), "level", "score"]


def _shape(setup: Setup) -> str:
    return (
        f"A log has one row for each game, with the columns {', '.join(['player', *_needed(setup)])} and, where the "
        f"score of {setup.game.solo_bot} varies, that score in bot_score."
    )


def _plays(problems: Draft, path: Path, setup: Setup) -> Iterator[tuple[str, dict[str, str]]]:
    """Each play's place, and its cells by column. Of a workbook, those of each sheet that has a log's headings."""
    if path.suffix.lower() in workbook.SUFFIXES:
        book, fits = workbook.Workbook(path), {}
        grids = dict[str, files.Grid]()
        for title in book.sheets:
            with suppress(BadInput) if len(book.sheets) > 1 else nullcontext():
                grids[title] = files.stripped(book.grid(title))
                name_the_rival(grids[title], setup)
                fits[title] = files.best_fit(grids[title], COLUMNS)
        logs = [title for title, fit in fits.items() if fit >= min(max(fits.values()), len(_needed(setup)) + 1)]
        if others := [title for title in book.sheets if title not in logs]:
            notify(f"{path}: Not read: the sheet{'s' * (len(others) > 1)} {listed(others)}.")
        for title in logs:
            book.tell_of_hidden_rows(title)
            yield from _lines(problems, grids[title], f"{path}, sheet {title}", setup)
    elif re.match(r'\s*(\{\s*"|\[\s*[{\]])', text := files.read_text(path, bg_stats.MAX_BYTES)):
        yield from bg_stats.plays(text, path, setup)
    else:
        grid = files.read_csv(path, set(COLUMNS))
        name_the_rival(grid, setup)
        yield from _lines(problems, grid, str(path), setup)


def name_the_rival(grid: files.Grid, setup: Setup) -> None:
    """Headings such as `Seneca` and `player_total_score` become `bot_score` and `score`. A total goes before a part."""
    rival = rival_of(setup.game)
    for column, side in (("bot_score", "|".join(map(re.escape, (rival, *BOTS)))), ("score", _OWN_SIDE)):
        alone = re.escape(rival) if column == "bot_score" else "(total|final)(_score|_points)?"
        forms = [_TOTAL.format(side), _SCORE.format(side), alone]
        for _, row in files.top_rows(grid):
            headings = list(map(words_of, row))
            found = (at for form in forms for at, heading in enumerate(headings) if re.fullmatch(form, heading))
            if column not in headings and files.best_fit([row], COLUMNS) and (at := next(found, None)) is not None:
                if not column_for(row[at], [column]) and headings[at] != rival:
                    notify(f"The log's column {row[at]!r} is read as {column!r}.")
                row[at] = column
                break


def _lines(problems: Draft, grid: files.Grid, origin: str, setup: Setup) -> Iterator[tuple[str, dict[str, str]]]:
    marks = [mark for mark in (*MARKS, *_UNFINISHED, *_FINISHED, "game", "quantity") if files.best_fit(grid, [mark])]
    try:
        sheet = sheet_of(problems.note, grid, origin, [*COLUMNS, *marks], _needed(setup), ["player", *marks])
    except BadInput as error:
        raise BadInput(f"{error} {_shape(setup)}") from None
    if "player" not in sheet.header:
        notify(f"{origin} has no column 'player', so all its games are taken as one person's.")
    sheet.refuse_rows_above(lambda cells: cells["score"].isdecimal() and bool(cells["level"]))
    for where, cells in sheet.lines(problems.note, lambda columns, text: len(columns) > 1):
        if words_of(cells.get("player", "")).removeprefix("the_") == rival_of(setup.game) and "bot_score" not in cells:
            raise BadInput(f"{where} is a row for {setup.game.solo_bot} alone. {_shape(setup)}")
        yield where, {"player": UNNAMED} | cells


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
    played = (table_for(solo, name).play(range(count)) for name in ("random", "greedy"))
    return np.concatenate([batch.matches["scores"]["bot"] for batch in played])
