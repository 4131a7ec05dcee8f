"""For a game's own tests: set up a position, play moves by their words, and look. The rules run as plain Python."""

import json
from collections.abc import Callable, Iterator, Mapping, Sequence
from pathlib import Path
from typing import Any

from simlab.engine.game import Game
from simlab.engine.own_game import from_folder
from simlab.engine.records import CAPPED, CARD_EVENTS, CHANCE, DECLARED, MAX_CHANCE_SOURCES, OVER, blank
from simlab.engine.setup import set_up
from simlab.errors import BadInput, match, plain
from simlab.kit import entries
from simlab.kit.declarations import Piece, Record
from simlab.kit.memory import memory_of
from simlab.kit.pieces.boards import Grid
from simlab.kit.pieces.goods import Goods, Purse
from simlab.kit.pieces.lists import Track
from simlab.kit.pieces.slots import Pile, Slots
from simlab.kit.primitives import ALL_BITS, GOLDEN, NONE, mixed
from simlab.kit.tables import RealCell, RealRow

__tracebackhide__ = True
_setups: dict[Any, Any] = {}


class Trial:
    """One game, just set up. Its fields read as attributes, with names for cards: `trial.hand[0] == ["Gold"]`."""

    def __init__(
        self,
        folder: Path | str | Game,
        players: int | None = None,
        *,
        seed: int = 0,
        difficulty: str | None = None,
        characters: Sequence[str] = (),
        changes: Mapping[str, Any] | None = None,
        barred: Mapping[int, str] | None = None,
        granted: Mapping[int, str] | None = None,
    ) -> None:
        game = folder if isinstance(folder, Game) else from_folder(Path(folder))
        if not game.rulebook:
            raise BadInput(f"{game.title} has no kit.Rulebook, which a Trial needs. Call its kernels in your tests.")
        self._setup = setup = _set_up(
            game, tuple(f"{key}={_typed(value)}" for key, value in (changes or {}).items()), players, difficulty
        )
        state, chance, cast = blank(game.state), blank(CHANCE), setup.characters
        state["players"], state["round_number"] = setup.players, 1
        state["character"][:] = state["barred"][:] = state["granted"][:] = NONE
        for seat, name in enumerate([*characters, *(each for each in cast if each not in characters)][: setup.players]):
            state["character"][seat] = cast.index(match(name, cast, "character"))
        for field, cards in (("barred", barred), ("granted", granted)):
            for seat, name in (cards or {}).items():
                state[field][seat] = self._card(name)
        key = mixed(mixed(seed + GOLDEN & ALL_BITS))
        chance["stream"] = [mixed(key + source & ALL_BITS) for source in range(MAX_CHANCE_SOURCES)]
        self._outline, self._wording = game.rulebook.outline, game.rulebook.wording
        self._plain = game.rulebook.plain(setup, state, chance)
        self._plain.set_up()

    @property
    def rules(self) -> Any:
        """The rulebook itself, as its own methods see it."""
        return self._plain.game

    def set(self, seat: int | None = None, /, **fields: Any) -> None:
        """A field that each seat has is set for `seat`, by default the one to move. A zone takes a list of names."""
        for name, value in fields.items():
            if self._outline.is_owned(name := match(name, self._outline.fields, "field")):
                getattr(self.rules, name)[self.seat if seat is None else seat] = value
            else:
                setattr(self.rules, name, value)

    def rig(self, *pips: int) -> None:
        """The next things that chance decides, each counted from 1: a die's pips, or a card's place in its deck."""
        self.rules._rigged += pips

    def play(self, *moves: str) -> None:
        """Each must be legal in its turn. A move that is the only one is not made unasked, as it is in a run."""
        for words in moves:
            legal = self._legal()
            found = [move for each, move in legal.items() if plain(each) == plain(words)]
            assert found, f"{words!r} is not legal here. The moves are {list(legal)}, in this position:\n{self}"
            self._plain.apply(legal.get(words, found[0]))

    def play_on(self) -> None:
        """Until a seat has a real choice, or the game is over."""
        while len(moves := self._plain.legal_moves()) == 1:
            self._plain.apply(moves[0])

    def start(self, rule: Callable[[Any], Any]) -> None:
        """Go on from another rule, as in `trial.start(lambda rules: rules.take_turn(1))`."""
        self._plain.start(rule)

    @property
    def moves(self) -> list[str]:
        return list(self._legal())

    @property
    def offered(self) -> dict[str, list[Any]]:
        """For each legal move's words, the name of its method and then its arguments."""
        kinds = {words: (move, self._outline.kind_of(move)) for words, move in self._legal().items()}
        return {
            words: [kind.name, *in_plain_values(kind.values(self.rules, move))] for words, (move, kind) in kinds.items()
        }

    def check(self) -> None:
        """Runs the methods under @kit.invariant."""
        self._setup.game.rulebook.check_invariants(self._setup, self._plain.state)

    def guesses(self, count: int, seat: int | None = None) -> Iterator["Trial"]:
        """Itself, time after time, with all that a seat cannot see dealt afresh. The truth then comes back."""
        memory = memory_of(self._plain.state)
        truth, seer = bytes(memory), self.seat if seat is None else seat
        try:
            for _ in range(count):
                entries.redeal(self.rules, seer)
                yield self
                memory[:] = truth
        finally:
            memory[:] = truth

    @property
    def seat(self) -> int:
        """Who is to move, from 0."""
        return int(self._plain.state["to_move"])

    @property
    def round(self) -> int:
        return int(self._plain.state["round_number"])

    @property
    def ending(self) -> str | None:
        """None until the game is over."""
        end = self._plain.state["end"]
        return None if self.seat != OVER else "capped" if end == CAPPED else self._setup.game.endings[end - 1]

    @property
    def scores(self) -> list[int]:
        return self._plain.scores()["points"][: self._setup.players].sum(axis=1).tolist()

    @property
    def named_winners(self) -> list[int] | None:
        """None unless `finish` has named them."""
        winners = self.rules._winners
        return [seat for seat in range(self._setup.players) if winners >> seat & 1] if winners & DECLARED else None

    def points_of(self, seat: int) -> dict[str, int]:
        return dict(zip(self._setup.game.score_sources, self._plain.scores()["points"][seat].tolist(), strict=False))

    def counted(self, seat: int) -> dict[str, int]:
        return dict(zip(self._setup.game.counters, self._plain.state["log"]["counters"][seat].tolist(), strict=False))

    def logged(self, card: str, seat: int) -> dict[str, int]:
        return dict(zip(CARD_EVENTS, self._plain.state["log"]["cards"][self._card(card), seat].tolist(), strict=True))

    def __getattr__(self, name: str) -> Any:
        if name.startswith("_"):
            raise AttributeError(name)
        return in_plain_values(getattr(self.rules, match(name, self._outline.fields, "field")))

    def __str__(self) -> str:
        return str(self._wording.position_text(self._setup, self._plain.state))

    def _card(self, name: str) -> int:
        cards = {each.name: each.number for each in self._setup.game.cards(self._setup.config)}
        return cards[match(name, cards, "card")]

    def _legal(self) -> dict[str, int]:
        return {self._wording.worded(self.rules, each): each for each in self._plain.legal_moves()}


def _set_up(game: Game, assignments: tuple[str, ...], players: int | None, difficulty: str | None) -> Any:
    """A shipped game's config cannot change between tests, so it is read once."""
    if (key := (game.rulebook, assignments, players, difficulty)) not in _setups or game.folder:
        _setups[key] = set_up(game, game.config(assignments=assignments), players, difficulty)
    return _setups[key]


def _typed(value: Any) -> str:
    return json.dumps(value) if isinstance(value, list | tuple) else str(value)


def in_plain_values(value: Any) -> Any:
    """Names for rows, None for NONE, and a list or a dict for whatever holds several things."""
    if value is NONE or isinstance(value, RealRow | RealCell):
        return None if value is NONE else repr(value)
    if isinstance(value, Purse | Goods):
        return {good: value[good] for good in value}
    if isinstance(value, Grid):
        return {repr(cell): in_plain_values(value[cell]) for cell in value.filled}
    if isinstance(value, Slots) and not isinstance(value, Pile):
        return [in_plain_values(slot.card) for slot in value.slots]
    if isinstance(value, Track | Record) or (isinstance(value, Piece) and not hasattr(value, "__iter__")):
        return value.space if isinstance(value, Track) else value
    return value if isinstance(value, str | int | float) else list(map(in_plain_values, value))
