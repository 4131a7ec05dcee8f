"""The grammar of card effects, which each game fills with its own words.

An effect is one or more clauses, separated by commas:

    [on TRIGGER [or TRIGGER]:] [N] REWARD [per [N] MEASURE | if [N] MEASURE] [max N]

A trigger holds for the clauses after it, up to the next trigger.
"""

import re
from collections.abc import Mapping
from dataclasses import dataclass, field
from typing import NamedTuple

from simlab.errors import respelt, suggest

MAX_CLAUSES = 4
MAX_AMOUNT = 99
ALWAYS, PER, IF = range(3)
UNMODELLED = "unmodelled"

_CLAUSE = re.compile(
    r"(?:on (?P<triggers>[^:]+?) ?: ?)?(?:\+?(?P<amount>\d{1,9}) )?(?P<reward>.+?)"
    r"(?: (?P<test>per|if) (?:(?P<count>\d{1,9}) )?(?P<measure>.+?))?(?: max (?P<most>\d{1,9}))?"
)


class Clause(NamedTuple):
    triggers: int
    amount: int
    reward: int
    test: int
    count: int  # type: ignore[assignment]  # hides tuple.count, which nothing needs
    measure: int
    most: int


@dataclass(frozen=True)
class Vocabulary:
    """Phrases and their codes. A trigger's code is a mask, so that `or` can join several."""

    rewards: Mapping[str, int]
    measures: Mapping[str, int] = field(default_factory=dict)
    triggers: Mapping[str, int] = field(default_factory=dict)
    note: str = ""
    """What a game adds to the grammar here, for `simlab show --effects`."""

    def parse(self, text: str) -> list[Clause]:
        """Empty text, `none`, and text that starts with `unmodelled` do nothing. Mistakes raise ValueError."""
        words = " ".join(re.sub(r"[-_](?=[a-z])", " ", text.casefold()).split())
        if words in ("", "none") or words.startswith(UNMODELLED):
            return []
        pieces = re.split(r" ?[,;] ?", words)
        if len(pieces) > MAX_CLAUSES:
            raise ValueError(f"An effect may have {MAX_CLAUSES} clauses at most.")
        clauses: list[Clause] = []
        for piece in pieces:
            clauses.append(self._clause(piece, clauses[-1].triggers if clauses else 0))
        return clauses

    def _clause(self, text: str, triggers: int) -> Clause:
        if re.search(r"\bunmodell?ed", text):
            raise ValueError(f"To leave an effect out, start the whole of it with '{UNMODELLED}'.")
        parts = _CLAUSE.fullmatch(text) if len(text) < 200 else None
        if not parts:
            raise ValueError("A clause reads like '2 brick' or '1 vp per adjacent urban'.")
        if parts["triggers"]:
            triggers = 0
            for phrase in parts["triggers"].split(" or "):
                triggers |= _code(phrase, self.triggers, "trigger")
        if self.triggers and not triggers:
            raise ValueError(f"Say when it happens, as in 'on {next(iter(self.triggers))}: {text}'.")
        amount, count = int(parts["amount"] or 1), int(parts["count"] or 1)
        most = int(parts["most"] or MAX_AMOUNT)
        if max(amount, count, most) > MAX_AMOUNT or count == 0:
            raise ValueError(f"Numbers in an effect go from 1 to {MAX_AMOUNT}.")
        reward = _code(parts["reward"], self.rewards, "reward")
        measure = _code(parts["measure"], self.measures, "measure") if parts["test"] else 0
        return Clause(
            triggers, amount, reward, {"per": PER, "if": IF, None: ALWAYS}[parts["test"]], count, measure, most
        )


def _code(phrase: str, codes: Mapping[str, int], what: str) -> int:
    """Plurals are allowed."""
    for spelling in (phrase, phrase.removesuffix("s"), re.sub(r"ies$", "y", phrase)):
        if spelling in codes:
            return codes[spelling]
        if same := [word for word in codes if respelt(word) == respelt(spelling)]:
            return codes[same[0]]
    raise ValueError(f"Unknown {what} {phrase!r}. {suggest(phrase, codes)}")
