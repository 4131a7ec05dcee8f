"""Card effects in the grammar of `simlab.config.effects`, with a game's own words."""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Annotated, Any

from simlab.config.effects import MAX_CLAUSES, Vocabulary
from simlab.config.schema import checked_by
from simlab.kit.declarations import Declaration, Piece, one_of, set_of, small
from simlab.kit.pieces.lists import ShortList
from simlab.kit.primitives import NONE, inlined

TESTS = ("always", "per", "if")
Words = Sequence[str] | Mapping[str, Any]
"""Or phrases, each with the word that it stands for. A trigger's phrase may stand for a tuple of them."""


class Clause(Piece):
    reward: Any
    amount: int
    test: str
    count: int
    measure: Any
    most: int
    triggers: Any

    def __init__(self, words: "Effects") -> None:
        self._words = words

    def _parts(self, outline: Any) -> Mapping[str, Any]:
        rewards, measures, triggers = (each or ("nothing",) for each in self._words.lists)
        numbers = dict.fromkeys(("amount", "count", "most"), small())
        words = {"reward": one_of(*rewards), "test": one_of(*TESTS), "measure": one_of(*measures, or_none=True)}
        return {"triggers": set_of(triggers), **words, **numbers}

    def pays(self, measured: int) -> int:
        """How many of its reward it gives when its measure stands at `measured`."""
        times = measured // self.count if self.test == "per" else self.test == "always" or measured >= self.count
        return min(self.amount * times, self.most)

    def __repr__(self) -> str:
        return f"{self.amount} {self.reward}" + f" {self.test} {self.count} {self.measure}" * (self.test != "always")


class Effect(ShortList):
    """Its clauses."""

    @inlined
    def rewards(self, measure: Callable[[Any], int] | None = None, on: Any = None) -> Iterator[tuple[Any, int]]:
        """Each reward and its amount. `measure` counts what a word names, and `on` is what has happened."""
        for clause in self:
            if on is None or on in clause.triggers:
                amount = clause.pays(0 if measure is None or clause.test == "always" else measure(clause.measure))
                if amount:
                    yield clause.reward, amount


class Effects(Declaration):
    """A game's words for its effects. `column` is the type of a column of them."""

    def __init__(self, rewards: Words, measures: Words = (), triggers: Words = (), note: str = "") -> None:
        phrases = [
            each if isinstance(each, Mapping) else dict(zip(each, each, strict=True))
            for each in (rewards, measures, triggers)
        ]
        meant = [
            {phrase: (word,) if isinstance(word, str) else word for phrase, word in each.items()} for each in phrases
        ]
        self.lists = [tuple(dict.fromkeys(word for words in each.values() for word in words)) for each in meant]
        codes = [
            {phrase: words.index(each[phrase][0]) for phrase in each}
            for each, words in zip(meant[:2], self.lists, strict=False)
        ]
        masks = {phrase: sum(1 << self.lists[2].index(word) for word in words) for phrase, words in meant[2].items()}
        self.vocabulary = Vocabulary(codes[0], codes[1], masks, note)
        self.column: Any = Annotated[str, checked_by(self.vocabulary.parse), self]

    def parse(self, text: str) -> list[dict[str, Any]]:
        rewards, measures, triggers = self.lists
        return [
            each._asdict()
            | {"reward": rewards[each.reward], "test": TESTS[each.test]}
            | {"measure": measures[each.measure] if each.test else NONE}
            | {"triggers": [word for bit, word in enumerate(triggers) if each.triggers >> bit & 1]}
            for each in self.vocabulary.parse(text)
        ]

    def _laid_out(self, outline: Any, name: str, owned: bool) -> Any:
        return outline.layout(Effect(MAX_CLAUSES, Clause(self)), name, owned)
