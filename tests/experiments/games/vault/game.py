"""Take a card and roll a die each round. Locks and Keys are worth nothing until the end, and then only together."""

from simlab import kit

ROUNDS = 8


class Settings(kit.Model):
    bonus: int = kit.Field(ge=0, le=100, description="For each way to pair a Lock with a Key")


class Card(kit.Row):
    points: int


class Rules(kit.Rulebook):
    settings: Settings
    cards = kit.rows(Card)
    kept = kit.each(kit.Zone(seen_by="all"))
    pips = kit.each(0)
    is_over = False

    @kit.move
    def take(self, card: kit.Taken[Card]) -> None:
        self.kept[self.seat].add(card)
        self.pips[self.seat] += self.roll(6)
        if self.round == ROUNDS and self.turn == self.players - 1:
            self.is_over = True
            self.finish("last round")
        self.end_turn()

    @kit.points
    def goods(self, seat: int) -> int:
        return self.pips[seat] + sum(card.points for card in self.kept[seat])

    @kit.points
    def vault(self, seat: int) -> int:
        if not self.is_over:
            return 0
        return self.settings.bonus * self.kept[seat].count("Lock") * self.kept[seat].count("Key")


GAME = kit.declare(Rules, name="vault", title="Vault", players=range(2, 5), default_players=2)
