"""The solo opponent. It has the side after the player's, and makes no choices."""

from typing import Any

from simlab import kit
from simlab.games.nova_roma.limits import read_routes
from simlab.games.nova_roma.schema import MAX_ROUTES, Harbor
from simlab.games.nova_roma.table import OFFERS, Table

PLAYER, BOT = 0, 1


class Solo(Table):
    @kit.prepared(kit.ShortList(MAX_ROUTES, of=Harbor))
    def bots_harbors(self) -> list[Any]:
        """Where its ships start on each route."""
        wanted = self.settings.solo.start_harbor_points
        return [next((each for each in route if each.points == wanted), kit.NONE) for route in read_routes(self)]

    def launch_the_bots_ships(self) -> None:
        for ship in range(self.settings.start.ships):
            self.side[BOT].ships.append(kit.NONE)
            self.arrive(BOT, ship, self.bots_harbors[ship % len(self.bots_harbors)])

    def chase_the_chariot(self) -> None:
        if self.side[BOT].space[self.favoured_chariot] < len(self.favoured_chariot.tolls):
            self.move_marker(BOT, self.favoured_chariot)

    @kit.automa("muster Legionnaires")
    def muster(self) -> None:
        spots = self.draw_emperor_tile().spots
        self.blocked_legionnaires += len(spots - self.forum.free)
        self.forum.free -= spots

    def clean_up_for_the_bot(self) -> None:
        """The rulings say how many cleanups give it a contract and a voyage, and so whether the last one does."""
        bot, rulings = self.side[BOT], self.settings.rulings
        self.say("The oldest contracts are discarded")
        self.shipping_offer.slot[0].take()
        if (building := self.building_offer.slot[0].take()) and self.round <= rulings.solo_bot_contracts:
            bot.points["contracts"] += building.points
        self.gaps |= self.set_of(OFFERS, ("shipping", "buildings"))
        if self.round <= rulings.solo_ship_moves:
            self.say("The bot sails")
            for ship, harbor in enumerate(bot.ships):
                if (further := self.onward[harbor]) and (rulings.solo_bot_ports or self.onward[further]):
                    self.arrive(BOT, ship, further)

    head_start = kit.automa_points(lambda self: self.level.head_start)
    legionnaires = kit.automa_points(lambda self: self.blocked_legionnaires * self.settings.solo.blocked_points)
    ships = kit.automa_points(lambda self: self.side[BOT].points["sailing"])
    discarded_contracts = kit.automa_points(lambda self: self.side[BOT].points["contracts"])
    majorities = kit.automa_points(lambda self: self.side[BOT].points["zones"])
    chariots_won = kit.automa_points(lambda self: self.side[BOT].points["chariots"])
    tracks_led = kit.automa_points(lambda self: len(self.side[BOT].leads) * self.settings.solo.lead_points)

    @kit.automa_points
    def unclaimed_goals(self) -> int:
        claimed = self.house[PLAYER].claimed
        return sum(prize.points * len(prize.places - claimed) for prize in self.mosaic if not prize.is_line)
