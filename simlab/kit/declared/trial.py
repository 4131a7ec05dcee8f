"""For a game's own tests: set up a position, play moves by their words, and look."""

from collections import Counter
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Any

from simlab.engine.chance import TABLE, rekey
from simlab.engine.own_game import from_folder
from simlab.engine.records import CAPPED, CHANCE, MOVES, NONE, OVER, SCORES, blank
from simlab.engine.setup import set_up
from simlab.errors import BadInput, match, plain
from simlab.kit.declared.meanings import Array, Bag, Items, RowOf, Word, of_field


class Trial:
    """One game, just set up. Its fields read as attributes, with names for cards: `trial.hand[0] == ["Gold"]`."""

    def __init__(
        self,
        folder: Path | str,
        players: int | None = None,
        *,
        seed: int = 0,
        difficulty: str | None = None,
        characters: Sequence[str] = (),
        changes: Mapping[str, Any] | None = None,
    ) -> None:
        game = from_folder(Path(folder))
        if not game.derived:
            raise BadInput(f"{game.title} has no kit.Rulebook, which a Trial needs. Call its kernels in your tests.")
        config = game.config(assignments=[f"{key}={value}" for key, value in (changes or {}).items()])
        self._setup = setup = set_up(game, config, players, difficulty)
        self._wording, self._state, self._chance = game.derived["WORDING"], blank(game.state), blank(CHANCE)
        state, cast = self._state, setup.characters
        state.players, state.round_number = setup.players, 1
        state.character[:] = state.barred[:] = state.granted[:] = NONE
        for seat, name in enumerate([*characters, *(each for each in cast if each not in characters)][: setup.players]):
            state.character[seat] = cast.index(match(name, cast, "character"))
        rekey(self._chance, seed, 0, TABLE)
        self._run("setup", self._chance)

    def set(self, seat: int | None = None, /, **fields: Any) -> None:
        """A field that each seat has is set for `seat`, by default the one to move. A zone takes a list of names."""
        outline = self._wording.outline
        for name, value in fields.items():
            name = match(name, outline.fields, "field")
            meaning = of_field(outline.fields[name], outline)
            if outline.is_owned(name):
                self._store(self._state[name], self.seat if seat is None else seat, meaning.item, value)
            else:
                self._store(self._state, name, meaning, value)

    def play(self, *moves: str) -> None:
        """Each must be legal in its turn. A move that is the only one is not made unasked, as it is in a run."""
        for words in moves:
            legal = self._legal()
            found = [move for each, move in legal.items() if plain(each) == plain(words)]
            assert found, f"{words!r} is not legal here. The moves are {list(legal)}, in this position:\n{self}"
            self._run("apply", found[0], self._chance)

    @property
    def moves(self) -> list[str]:
        return list(self._legal())

    @property
    def seat(self) -> int:
        """Who is to move, from 0."""
        return int(self._state.to_move)

    @property
    def round(self) -> int:
        return int(self._state.round_number)

    @property
    def ending(self) -> str | None:
        """None until the game is over."""
        if self.seat != OVER:
            return None
        return "capped" if self._state.end == CAPPED else self._setup.game.endings[self._state.end - 1]

    @property
    def scores(self) -> list[int]:
        self._run("score", scores := blank(SCORES))
        return scores.points[: self._setup.players].sum(axis=1).tolist()

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        outline = self._wording.outline
        name = match(name, outline.fields, "field")
        return self._wording.value(self._setup, of_field(outline.fields[name], outline), self._state[name])

    def __str__(self) -> str:
        return self._wording.position_text(self._setup, self._state)

    def _run(self, rule: str, *arguments: Any) -> None:
        game = self._setup.game
        with game.blamed():
            getattr(game.module("rules"), rule)(self._state, self._setup.components, *arguments)

    def _legal(self) -> dict[str, int]:
        moves = blank(MOVES)
        if self.seat != OVER:
            self._run("legal_moves", moves)
        return {
            self._wording.move_words(self._setup, self._state, each): each
            for each in moves.move[: moves.count].tolist()
        }

    def _number(self, meaning: Any, value: Any) -> Any:
        if not isinstance(meaning, RowOf | Word):
            return value
        names = self._wording.names(self._setup, meaning)
        return NONE if value is None else names.index(match(value, names, "name"))

    def _store(self, holder: Any, key: Any, meaning: Any, value: Any) -> None:
        if isinstance(meaning, Bag):
            copies = Counter(self._number(RowOf(meaning.table), each) for each in value)
            holder[key]["copies"] = [copies[kind] for kind in range(len(holder[key]["copies"]))]
            holder[key]["total"] = len(value)
        elif isinstance(meaning, Items):
            holder[key]["items"] = [self._number(meaning.item, each) for each in value] + [NONE] * (
                meaning.most - len(value)
            )
            holder[key]["total"] = len(value)
        elif isinstance(meaning, Array):
            holder[key] = value
        else:
            holder[key] = self._number(meaning, value)
