"""Reads the scores of real solo games."""

from pathlib import Path

from pydantic import Field, ValidationError

from simlab.analysis.playtests import Playtest
from simlab.config.files import count_columns, read_csv
from simlab.config.schema import Model, Row
from simlab.engine.setup import set_up
from simlab.errors import BadInput, match, plain, suggest
from simlab.runs.plan import Plan

COLUMNS = ("player", "character", "level", "score", "bot_score")
_NOTES = ("note", "notes", "comment", "comments", "remark", "remarks", "date")


class _Scores(Model):
    score: int = Field(ge=-100_000, le=100_000)
    bot_score: int = Field(ge=-100_000, le=100_000)


def read_playtests(path: Path, plan: Plan) -> list[Playtest]:
    grid = read_csv(path, set(COLUMNS))
    at = max(range(len(grid)), key=lambda row: count_columns(grid[row], set(COLUMNS)), default=0)
    header, playtests, problems = _header(grid[at] if grid else [], f"{path}, row {at + 1}", plan), [], []
    for number, line in enumerate(grid[at + 1 :], at + 2):
        cells = dict.fromkeys(COLUMNS, "") | dict(zip(header, line, strict=False))
        try:
            if any(cell for index, cell in enumerate(line) if index >= len(header) or not header[index]):
                raise BadInput("a cell has no column heading. Name it, or quote a cell that has commas.")
            if any(cells[column] for column in COLUMNS) and line != grid[at]:
                playtests.append(_playtest(cells, plan))
        except BadInput as error:
            problems.append(f"{path}, row {number}, {error}")
    if problems or not playtests:
        raise BadInput("\n".join(problems[:20]) or f"{path} has no games. Add a row for each under the headings.")
    names = {plain(each.player): each.player for each in reversed(playtests)}
    return [each._replace(player=names[plain(each.player)]) for each in playtests]


def _header(cells: list[str], where: str, plan: Plan) -> list[str]:
    header = [plain(cell) for cell in cells]
    for cell, name in zip(cells, header, strict=True):
        if name and name not in (*COLUMNS, *_NOTES):
            raise BadInput(f"{where}: Unknown column {cell!r}. {suggest(cell, [*COLUMNS, 'notes'])}")
        if name and header.count(name) > 1:
            raise BadInput(f"{where}: The column {cell!r} is there twice. Remove one.")
    needed = [column for column in COLUMNS if column != "character" or plan.setup.characters]
    if missing := [column for column in needed if column not in header]:
        raise BadInput(f"{where}: Add the column {missing[0]!r}. The headings are: {', '.join(needed)}.")
    return header


def _playtest(cells: dict[str, str], plan: Plan) -> Playtest:
    setup, column = plan.setup, "player"
    try:
        player = Row.model_validate({"name": cells[column]}).name
        column = "character"
        character = match(cells[column], setup.characters, column) if cells[column] else None
        column = "level"
        if not cells[column]:
            raise BadInput("The cell is empty. Name the level that was played.")
        level = str(set_up(setup.game, setup.base, 1, cells[column]).difficulty)
        scores = _Scores.model_validate({key: cells[key] for key in _Scores.model_fields})
    except BadInput as error:
        raise BadInput(f"column {column}: {error}") from None
    except ValidationError as error:
        column = column if column == "player" else str(error.errors()[0]["loc"][0])
        remedy = "Write a name of up to 60 letters" if column == "player" else "Write a whole number"
        raise BadInput(f"column {column}: {remedy}, not {cells[column]!r}.") from None
    return Playtest(player, character, level, scores.score - scores.bot_score)
