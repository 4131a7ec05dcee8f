"""What the bots would be slow to work out, and what they should know of the quiet fields."""

from collections.abc import Iterator
from typing import Any

from simlab import kit
from simlab.games.nova_roma.schema import Tile, Track
from simlab.games.nova_roma.table import Table
from simlab.games.nova_roma.words import ACTIONS, CONTRACT_ACTIONS, MAX_POWER, Action, Good

Notes = Iterator[Any]
SLOTS_TOLD_APART = 4


class Hints(Table):
    @kit.hint
    def turns_to_come(self, seat: int) -> int:
        return self.house[seat].turns_left

    @kit.hint
    def goals_ahead(self, seat: int) -> Notes:
        for strip in self.house[seat].strips:
            if strip:
                for place in strip.places - self.house[seat].claimed:
                    yield self.lacking(seat, strip.goals[place]), place

    @kit.hint
    def short_of_contracts(self, seat: int) -> Notes:
        for kind, action in enumerate(CONTRACT_ACTIONS):
            for place, cost in self.bills(action, MAX_POWER):
                if place < SLOTS_TOLD_APART:
                    yield (cost - self.house[seat].stock.goods).total, kind * SLOTS_TOLD_APART + place

    @kit.hint(only="value")
    def working_tiles(self, seat: int) -> Notes:
        estate = self.house[seat].estate
        for plot in self.plots - estate.spent:
            if estate.tile[plot]:
                yield estate.tile[plot]

    @kit.hint(only="value")
    def artisans_out(self, seat: int) -> int:
        return len(self.house[seat].estate.posted)

    @kit.hint(only="value")
    def open_lines(self, seat: int) -> Notes:
        for action in self.set_of(ACTIONS, ACTIONS):
            if self.house[seat].turns_left and self.forum.line[action] & self.forum.free:
                yield self.forum.power(seat, action), action

    @kit.hint
    def in_hand(self, seat: int) -> Notes:
        """The actions that are left of the turn, and what is left of the reward or the action that is being taken."""
        yield from self.actions_left
        if self.due:
            yield self.due[-1].amount, self.due[-1].reward
        else:
            yield self.power

    def lines_through(self, spot: int) -> Notes:
        """Its two actions, and the power that they would have. A contract that could not be paid has none."""
        for action in self.forum.actions_at(spot):
            power = min(self.forum.power(self.seat, action) + 1, MAX_POWER)
            is_idle = action in CONTRACT_ACTIONS and not self.payable(action, power, self.own.stock.goods, 0)
            yield 0 if is_idle else power, action

    @kit.hint("place_patrician")
    def lines_taken(self, spot: int) -> Notes:
        yield from self.lines_through(spot)

    @kit.hint("place_emperor", "place_legionnaire")
    def lines_marked(self, spot: int) -> Notes:
        yield from self.lines_through(spot)

    @kit.hint("begin", "petition_for")
    def action_at_power(self, action: Action, power: int) -> Any:
        return power, action

    @kit.hint("buy", "pick")
    def held(self, good: Good) -> int:
        return self.own.stock[good]

    @kit.hint("complete")
    def contract(self, action: Action, place: int) -> Notes:
        if action == "sail":
            yield self.shipping_offer[place]
        else:
            yield self.building_offer[place]

    @kit.hint("lay_tile")
    def tile_covered(self, tile: Tile, plot: Any) -> Any:
        return self.own.estate.tile[plot]

    @kit.hint("post", "pay_to_post")
    def tile_worked(self, plot: Any) -> Any:
        return kit.NONE if plot in self.own.estate.spent else self.own.estate.tile[plot]

    @kit.hint("post", "pay_to_post")
    def goods_harvested(self, plot: Any) -> Notes:
        for good, amount in self.harvest(plot):
            yield amount, good

    @kit.hint("post", "pay_to_post")
    def goods_held(self, plot: Any) -> Notes:
        for good, _ in self.harvest(plot):
            yield self.own.stock[good], good

    @kit.hint("advance")
    def race_for_a_chariot(self, track: Track) -> Any:
        """How many steps the lead is away, by whether this round's Chariot and the next's are at stake."""
        side, furthest = self.side[self.seat], max(self.side[each].space[track] for each in range(self.sides))
        steps = 0 if track in side.leads else furthest + 1 - side.space[track]
        return steps, (track == self.favoured_chariot) + 2 * (track == self.upcoming_chariot)

    @kit.hint("cover")
    def tokens_beside(self, site: kit.Site) -> Notes:
        for reward_site in self.reward_sites:
            if self.around[reward_site] & self.city.covered(site):
                yield len(self.around[reward_site] - self.city.filled)
