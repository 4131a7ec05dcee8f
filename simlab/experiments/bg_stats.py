"""The JSON that the app BG Stats exports, as the rows of a play log."""

import re
from collections.abc import Iterator
from pathlib import Path

from pydantic import BaseModel, ConfigDict, ValidationError
from pydantic.alias_generators import to_camel

from simlab.config.reading.column_names import words_of
from simlab.engine.game import Game
from simlab.engine.setup import LEVELS, OPTIONS, Setup
from simlab.errors import BadInput
from simlab.notices import listed, notify

MAX_BYTES = 50_000_000
"""An export has a person's plays of every game."""
BOTS = ("bot", "automa", "ai", "opponent")
NO_LEVEL = "no level"
"""A mark on a play that names none. In a sheet that is a mistake, but nobody edits an export."""
_PARTS = re.compile(r"[^\N{FULLWIDTH SOLIDUS}/,+()]+")
"""The app joins a play's variants, and a player's roles, with a wide slash."""


class _Entry(BaseModel):
    model_config = ConfigDict(alias_generator=to_camel, coerce_numbers_to_str=True, str_strip_whitespace=True)


class _Named(_Entry):
    id: int
    name: str
    bgg_name: str | None = None
    is_anonymous: bool = False
    meta_data: str | None = None


class _Seat(_Entry):
    player_ref_id: int
    role: str | None = None
    score: str | None = None


class _Play(_Entry):
    game_ref_id: int
    play_date: str = ""
    board: str | None = None
    ignored: bool = False
    player_scores: list[_Seat] = []


class _Export(_Entry):
    games: list[_Named]
    players: list[_Named]
    plays: list[_Play]


def is_title(text: str, game: Game) -> bool:
    """In any spelling, and with any year or edition in brackets."""
    titles = (text, re.sub(r"\(.*\)$", "", text), game.title, game.name)
    spelt = [words_of(each.replace("&", " and ")) for each in titles]
    return not set(spelt[:2]).isdisjoint(spelt[2:])


def rival_of(game: Game) -> str:
    return words_of(game.solo_bot).removeprefix("the_")


def plays(text: str, path: Path, setup: Setup) -> Iterator[tuple[str, dict[str, str]]]:
    """Those of this game: where each is, and its cells by a log's columns."""
    try:
        export = _Export.model_validate_json(text)
    except ValidationError as invalid:
        error = invalid.errors()[0]
        fault = ": ".join(filter(None, [".".join(map(str, error["loc"])), error["msg"]]))
        raise BadInput(
            f"{path} is JSON, but no export of BG Stats ({fault}). Export it again, or give a CSV."
        ) from None
    game, people = setup.game, {each.id: each for each in export.players}
    ours = {each.id for each in export.games if is_title(each.name, game) or is_title(each.bgg_name or "", game)}
    if not ours:
        raise BadInput(
            f"{path} has no game called {game.title}. It has {listed([g.name for g in export.games]) or 'none'}."
        )
    if others := sum(play.game_ref_id not in ours for play in export.plays):
        notify(f"{path}: Left out: {others:,} of its plays, which are of other games.")
    for number, play in enumerate(export.plays, 1):
        if play.game_ref_id in ours:
            where = f"{path}, play {number}{f' of {play.play_date[:10]}' * bool(play.play_date)}"
            if any(seat.player_ref_id not in people for seat in play.player_scores):
                raise BadInput(f"{where} has a player whom the file does not list. Export it again.")
            yield where, _cells(play, [(seat, people[seat.player_ref_id]) for seat in play.player_scores], setup)


def _cells(play: _Play, seats: list[tuple[_Seat, _Named]], setup: Setup) -> dict[str, str]:
    levels, options = ([row.name for row in setup.base.tables.get(table, [])] for table in (LEVELS, OPTIONS))

    def is_bot(seat: _Seat, who: _Named) -> bool:
        called = {words_of(part).removeprefix("the_") for part in _PARTS.findall(f"{who.name}/{seat.role or ''}")}
        stands_in = who.is_anonymous and len(seats) > 1 and _among(play.board or "", levels)
        marked = re.search(r'"isNpc": ?(1|true)', who.meta_data or "")
        return bool(called & {rival_of(setup.game), *BOTS} or marked or stands_in)

    bots = [each for each in seats if is_bot(*each)]
    humans = [each for each in seats if each not in bots]
    if len(humans) > 1 or len(bots) > 1:
        return {"rivals": "yes"}
    if not humans:
        return {}
    (seat, who), said = humans[0], "/".join([play.board or "", *(f"{w.name}/{s.role or ''}" for s, w in bots)])
    level = _among(said, levels)
    for part in _PARTS.findall(play.board or "") if level else ():
        if words_of(part) not in ("", "solo") and not _among(part, [*levels, *options]):
            notify(f"The log's variant {part.strip()[:60]!r} is no level or option of {setup.game.title}: not read.")
    role = seat.role or "" if setup.characters else ""
    return {
        "player": who.name,
        "character": [*_among(role, setup.characters), role][0],
        "level": "+".join([*level, *_among(said, options)]),
        "score": seat.score or "",
        "bot_score": bots[0][0].score or "" if bots else "",
        "ignored": "yes" * play.ignored,
        NO_LEVEL: "yes" * (not level),
    }


def _among(text: str, names: list[str]) -> list[str]:
    """The names that `text` is, or has as its parts."""
    parts = set(map(words_of, [text, *re.split("[/\N{FULLWIDTH SOLIDUS}]", text), *_PARTS.findall(text)])) - {""}
    return [name for name in names if words_of(name) in parts]
