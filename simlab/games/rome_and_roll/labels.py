"""The names of the things in a position, for the text of moves and positions."""

from functools import cached_property
from typing import Any

from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.config import declare
from simlab.games.rome_and_roll.state import MAX_FACES, State
from simlab.kit import Setup, bits_of
from simlab.kit.shapes import square_name


def listed(counts: dict[str, int]) -> str:
    return ", ".join(f"{count} {name}" for name, count in counts.items() if count) or "nothing"


class Labels:
    def __init__(self, setup: Setup, state: State) -> None:
        self.setup, self.config, self.components, self.state = setup, setup.config, setup.components, state

    @cached_property
    def _settlements(self) -> list[str]:
        return ["Rome", *(row.name for row in declare.on_side(self.config, "settlements", self.setup.players))]

    def seat(self, seat: int) -> str:
        return self.setup.characters[self.state.character[seat]] if seat < self.setup.players else "Seneca"

    def face(self, face: int) -> str:
        colour = n.COLOURS[face // MAX_FACES]
        row = declare.faces(self.config, colour)[face % MAX_FACES]
        return f"{colour} {row.number} ({' '.join(row.icons)})"

    def blueprint(self, number: int) -> str:
        return str(declare.blueprints(self.config)[number].name)

    def slot(self, slot: int) -> str:
        return self.blueprint(self.state.blueprint[slot])

    def building(self, number: int) -> str:
        building = self.state.building[number]
        if number == n.FORUM:
            return "the Forum"
        where = square_name(self.squares(building.outline, building.anchor)[0])
        if building.blueprint < 0:
            return f"the {'Park' if self.state.parks >> number & 1 else 'Rubble'} at {where}"
        return f"{self.seat(building.owner)}'s {self.blueprint(building.blueprint)} at {where}"

    def squares(self, outline: int, anchor: int) -> list[int]:
        shape = int.from_bytes(self.components.outline[outline].squares.tobytes(), "little")
        return list(bits_of(shape << int(anchor)))

    def site(self, outline: int, anchor: int) -> str:
        return " ".join(map(square_name, self.squares(outline, anchor)))

    def settlement(self, number: int) -> str:
        return self._settlements[number]

    def road(self, number: int) -> str:
        return " - ".join(map(self.settlement, bits_of(self.components.road[number].ends)))

    def region(self, number: int) -> str:
        return str(declare.regions(self.config)[number].name)

    def advisors(self, seat: int) -> list[str]:
        character = self.components.character[self.state.character[seat]]
        cards = {card.number: card.name for card in declare.cards(self.config)}
        return [cards[card] for card in character.advisor["card"][: character.advisors]]

    def favours(self, gods: int) -> str:
        rows = self.config.tables["favours"]
        return ", ".join(row.name for row in rows if int(gods) >> n.GODS.index(row.power) & 1)

    def seneca_card(self, number: int) -> str:
        row: Any = self.config.tables["seneca"][number]
        action = f"construct {row.kind} ({row.pick}), Rubble on {row.hill}" if row.action == "construct" else row.action
        return action + (f" x{row.times}" if row.times > 1 else "") + (", sealed" if row.seal else "")
