"""The five kernels that the engine calls, written out for one declared game."""

from collections.abc import Iterator
from typing import Annotated, Any

import numpy as np

from simlab.engine.chance import draw
from simlab.engine.moves import offer, offer_if, unpack
from simlab.engine.records import NONE, OFFERED, TAKEN, USED, Chance, Moves, Scores
from simlab.kit.declared.flow import DECKS, deal_kernel, pool_kernels, turn_kernels
from simlab.kit.declared.meanings import RowOf, Word, of_field
from simlab.kit.declared.methods import Methods
from simlab.kit.declared.numbering import PLACES, Argument, arguments_of
from simlab.kit.declared.outline import CARDS, FACES, MOST_ITEMS, Outline, part_of
from simlab.kit.declared.pieces import Kernels, bag_kernels, bag_record, list_kernels
from simlab.kit.declared.rulebook import MOVE, POINTS, OneOf, Pool, Secret, ShortList, Zone
from simlab.kit.declared.sealing import sealed_redeal, sealing_kernels


class Derived:
    def __init__(self, outline: Outline, most_rounds: int) -> None:
        self.outline, self.methods, self.zones = outline, Methods(outline), outline.fields_of(Zone)
        for name in outline.methods:
            self.methods.method(name)
        self.arguments = {kind: arguments_of(outline, kind) for kind in outline.kinds}
        self.legality = {kind: self.methods.legality(kind) for kind in outline.kinds}
        every = [argument for arguments in self.arguments.values() for argument in arguments]
        self.takes_cards, self.uses_cards = (any(event in each.events for each in every) for event in (TAKEN, USED))
        self.drafts_dice = any(each.meaning == RowOf(FACES) for each in every)
        self._name("", turn_kernels(outline, most_rounds))
        self._name("", {"draw": draw, "offer": offer, "offer_if": offer_if, "unpack": unpack})
        self._name_pieces()
        self._name("", sealing_kernels(outline) if outline.at_once else {})

    def kernels(self) -> Kernels:
        define, found = self.methods.define, dict[str, Any]()
        define(list(self._offers()), moves=Moves, barred=int)
        define(list(self._notes()), kind=int, **dict.fromkeys(PLACES, int))
        found["setup"] = define(list(self._setup()), _chance=Chance)
        found["legal_moves"] = define(self._legal_moves(), moves=Moves)
        found["apply"] = define(list(self._apply()), move=int, _chance=Chance)
        found["score"] = define(list(self._score()), scores=Scores)
        if (guesses := list(self._guesses())) or self.outline.at_once:
            lines = ["def redeal(self, _config, seer, _chance):", *guesses, " return"]
            found["redeal"] = define(lines, seer=int, _chance=Chance)
        if self.outline.at_once:
            found["redeal"] = sealed_redeal(self.outline, found["legal_moves"], found["apply"], found["redeal"])
        return found

    def _name(self, prefix: str, kernels: Kernels) -> None:
        self.methods.names.update({f"{prefix}_{name}": each for name, each in kernels.items()})

    def _name_pieces(self) -> None:
        outline, names = self.outline, self.methods.names
        for table in {CARDS, FACES} & outline.tables.keys():
            self._name(f"_{table}", bag_kernels(outline.most(table)))
        for most in {MOST_ITEMS, *(each.most for each in outline.fields_of(ShortList).values())}:
            self._name(f"_list{most}", list_kernels(most))
        for pool in outline.fields_of(Pool).values():
            self._name(f"_{FACES}", pool_kernels(outline, pool.dice, pool.per_player, self.drafts_dice))
        if self.zones:
            lines = ["def _refill(self, deck):", " pass"]
            for number, zone in enumerate(self.zones.values(), 1):
                if zone.refill:
                    lines.append(
                        f" if deck._refill == {number}: _cards_pour({self._at(zone.refill, 'deck._owner')}, deck)"
                    )
            refill = self.methods.define(lines, deck=Annotated[Any, bag_record(outline.most(CARDS))])
            names["_cards_deal"] = deal_kernel(outline, refill, names["_note"], not self.takes_cards)

    def _at(self, name: str, seat: str = "seat") -> str:
        return f"self.{name}[{seat}]" if self.outline.is_owned(name) else f"self.{name}"

    def _for_owners(self, name: str, lines: list[str]) -> list[str]:
        if lines and self.outline.is_owned(name):
            return [" for seat in range(self.players):", *(f"  {line}" for line in lines)]
        return [f" {line}" for line in lines]

    def _setup(self) -> Iterator[str]:
        yield from ("def setup(self, _config, _chance):", " self.log.kept = True")
        for name, field in self.outline.fields.items():
            yield from self._for_owners(name, list(self._start(name, part_of(field), self._at(name))))
        if "setup" in self.outline.methods:
            yield f" {self.methods.method('setup').called_with()}"
        yield from (" self.log.begun = True", " _settle(self)", *[f" _seal(self, {NONE})"] * bool(self.outline.at_once))

    def _start(self, name: str, field: Any, place: str) -> Iterator[str]:
        if isinstance(field, Zone):
            yield f"{place}._owner = {'seat' if self.outline.is_owned(name) else NONE}"
            yield f"{place}._refill = {1 + list(self.zones).index(name)}"
            if field.start:
                yield "for card in range(_config.cards_count):"
                yield f" _cards_add({place}, card, _config.cards_rows.{field.start}_[card])"
            if field.granted:
                yield f"if self.granted[seat] != {NONE}: _cards_add({place}, self.granted[seat], 1)"
        elif isinstance(field, OneOf):
            meaning = of_field(field, self.outline)
            yield f"{place} = {self.outline.words.index(meaning.among[0]) if isinstance(meaning, Word) else NONE}"
        elif isinstance(field, Secret):
            yield f"{place} = {field.among[0]}"
        elif isinstance(field, ShortList):
            yield f"{place}.items[:] = {NONE}"
        elif not isinstance(field, Pool):
            values = np.array(field)
            if values.ndim and np.ptp(values.astype(float)) == 0:
                yield f"{place}[:] = {values.flat[0].item()}"
            else:
                yield from (f"{place}{list(at) or ''} = {each.item()}" for at, each in np.ndenumerate(values) if each)

    def _each_way(self, kind: str, order: list[int], depth: int) -> tuple[list[str], str, str]:
        """Loops over a move's arguments, the margin inside them, and the test of the move there."""
        arguments, (_, can) = self.arguments[kind], self.legality[kind]
        loops = [
            f"{' ' * (depth + step)}for {PLACES[at]} in range({arguments[at].count_code}):"
            for step, at in enumerate(order)
        ]
        return loops, " " * (depth + len(order)), can.called_with(*_codes(arguments))

    def _is_open(self, kind: str) -> str:
        number, free = self.outline.kinds.index(kind), kind in self.outline.with_role(MOVE)
        return (
            f"(self.asked[0].kind == {number} if self._waiting else {free}) and {self.legality[kind][0].called_with()}"
        )

    def _offers(self) -> Iterator[str]:
        yield "def _offers(self, _config, moves, barred):"
        for number, (kind, arguments) in enumerate(self.arguments.items()):
            loops, margin, legal = self._each_way(kind, list(range(len(arguments))), 2)
            allowed = [f"{place} != barred" for place, each in zip(PLACES, arguments, strict=False) if each.events]
            yield from (f" if {self._is_open(kind)}:", *loops)
            move = ", ".join([str(number), *PLACES[: len(arguments)]])
            yield f"{margin}_offer_if(moves, {' and '.join([*allowed, legal])}, {move})"

    def _legal_moves(self) -> list[str]:
        """A ban gives way where it would leave a seat that must move with no move."""
        return [
            "def legal_moves(self, _config, moves):",
            " barred, optional = self.barred[self.to_move], self.asked[0].optional",
            " while True:",
            "  _offers(self, _config, moves, barred)",
            f"  if moves.count or optional or barred == {NONE}: break",
            f"  barred = {NONE}",
            f" if optional or moves.count == 0: _offer(moves, {len(self.arguments)})",
        ]

    def _notes(self) -> Iterator[str]:
        yield from ("def _notes(self, _config, kind, a, b, c):", " self.log.counters[self.to_move, kind] += 1")
        for number, arguments in enumerate(self.arguments.values()):
            for place, argument in zip(PLACES, arguments, strict=False):
                yield from (
                    f" if kind == {number}: _note(self, {place}, self.to_move, {each})" for each in argument.events
                )
        for kind, arguments in self.arguments.items():
            for at in (at for at, each in enumerate(arguments) if TAKEN in each.events):
                loops, margin, legal = self._each_way(
                    kind, [at, *(each for each in range(len(arguments)) if each != at)], 2
                )
                yield from (f" if {self._is_open(kind)}:", loops[0], "   offered = False", *loops[1:])
                yield f"{margin}offered |= {legal}"
                yield f"   if offered: _note(self, {PLACES[at]}, self.to_move, {OFFERED})"

    def _apply(self) -> Iterator[str]:
        passing = len(self.arguments)
        yield from ("def apply(self, _config, move, _chance):", " kind, a, b, c = _unpack(move)")
        yield " if self.log.kept: _notes(self, _config, kind, a, b, c)"
        yield from [" mover = _note_answer(self, move)"] * bool(self.outline.at_once)
        yield f" if self._waiting: _answer(self, kind == {passing})"
        yield f" elif kind == {passing}: _end_turn(self)"
        for number, (kind, arguments) in enumerate(self.arguments.items()):
            yield f" if kind == {number}: {self.methods.method(kind).called_with(*_codes(arguments))}"
        yield from [" fresh = self._fresh > 0"] * bool(self.outline.at_once)
        yield from (" _settle(self)", *[f" _seal(self, mover if fresh else {NONE})"] * bool(self.outline.at_once))

    def _score(self) -> Iterator[str]:
        judging, own = self.methods.judging, self.outline.methods
        yield from ("def score(self, _config, scores):", " for seat in range(self.players):")
        for source, name in enumerate(self.outline.with_role(POINTS)):
            yield f"  scores.points[seat, {source}] = {judging(name).called_with('seat')}"
        if "tiebreak" in own:
            yield f"  scores.tiebreak[seat] = {judging('tiebreak').called_with('seat')}"
        if "to_beat" in own:
            yield f" if self.players == 1: scores.bot = {judging('to_beat', by_seat=False).called_with()}"

    def _guesses(self) -> Iterator[str]:
        """All the unseen cards are gathered before any is dealt back, so that a guess keeps no trace of the truth."""
        mixed = {name: deck for name, deck in self.outline.mixes.items() if name != deck}
        for step in ("_cards_gather({}, {})", "_cards_guess({}, {}, _chance)"):
            for name, deck in mixed.items():
                unless = "if seat != seer: " * (self.zones[name].seen_by == "owner")
                yield from self._for_owners(name, [unless + step.format(self._at(name), self._at(deck))])
        for name, secret in self.outline.fields_of(Secret).items():
            value = Argument(None, secret.among, ()).code_at(f"_draw(_chance, {DECKS}, {len(secret.among)})")
            unless = "if seat != seer: " * self.outline.is_owned(name)
            yield from self._for_owners(name, [f"{unless}{self._at(name)} = {value}"])


def _codes(arguments: list[Argument]) -> list[str]:
    return list(map(Argument.code_at, arguments, PLACES))
