"""Training: a worker waits on the player's board, to act later as another value."""

from typing import Annotated, Any

from simlab import kit
from simlab.games.ave_roma.table import TRAINING_SLOTS, VALUES, Table, Value


class Training(Table):
    @kit.prepared(kit.by(TRAINING_SLOTS, kit.by(VALUES, kit.set_of(VALUES))))
    def reach(self) -> list[Any]:
        """The values that a trainee may act as, by its slot and its own value."""
        return [
            [[other for other in VALUES if abs(other - value) <= reach] for value in VALUES]
            for reach in self.settings.training.reach
        ]

    def trained_values(self, slot: int) -> Any:
        return self.reach[slot][self.own.trainee[slot]]

    def open_training_slots(self) -> kit.Set:
        prices, denarii = self.settings.training.price, self.purse["denarii"]
        affordable = self.set_of(TRAINING_SLOTS, (at + 1 for at, price in enumerate(prices) if price <= denarii))
        return affordable - self.own.training_slots

    @kit.choice
    def turn_to_training(self) -> None:
        """As the turn's action, or as a patron's bonus."""
        kit.only_if(
            self.stage == "playing", self.own.workers, not self.is_barred("training"), self.open_training_slots()
        )
        self.action.trainings = max(self.action.trainings - 1, 0)
        self.decide(self.train)

    @kit.choice("train a {value} in slot {slot}")
    def train(
        self,
        slot: Annotated[int, TRAINING_SLOTS] = kit.among(open_training_slots),
        value: Value = kit.among(lambda self: self.own.workers.kinds),
    ) -> None:
        self.own.stock["denarii"] -= self.settings.training.price[slot - 1]
        self.own.workers.remove(value)
        self.own.trainee[slot] = value
        self.own.training_slots |= slot
        self.note_visit("training")

    def end_training(self, slot: int) -> int:
        """Gives the trainee's printed value."""
        printed, self.own.trainee[slot] = self.own.trainee[slot], 0
        self.own.training_slots -= slot
        return int(printed)
