"""The Estate: Upgrade, which brings its tiles, and Produce, which posts Artisans on its cells."""

from collections.abc import Iterator
from typing import Any, Literal

from simlab import kit
from simlab.games.nova_roma.house import PLOTS
from simlab.games.nova_roma.schema import MAX_ANIMALS_ON_TILE, Price, Tile
from simlab.games.nova_roma.table import Table, declining
from simlab.games.nova_roma.words import GOODS, Good

Plot: Any = Literal[PLOTS]


class Lines(kit.Record):
    """The row and the column that a cell lies in."""

    row = column = kit.set_of(PLOTS)
    row_good = column_good = kit.one_of(*GOODS)


def _on_a_plot(words: str) -> Any:
    def worded(self: Table, *given: Any) -> str:
        lines, tile = self.lines[given[-1]], self.own.estate.tile[given[-1]]
        return f"{words.format(*given)} on {given[-1]} ({lines.row_good}/{lines.column_good}{f', {tile}' * bool(tile)})"

    return kit.choice(words=worded)


class Estates(Table):
    @kit.prepared(kit.set_of(PLOTS))
    def plots(self) -> list[str]:
        rows, columns = len(self.settings.estate.rows), len(self.settings.estate.columns)
        return [plot for plot in PLOTS if plot[0] in "abcde"[:columns] and int(plot[1]) <= rows]

    @kit.prepared(kit.by(PLOTS, Lines()))
    def lines(self) -> dict[str, Any]:
        return {
            plot: {
                "row": [each for each in self.plots if each[1] == plot[1]],
                "column": [each for each in self.plots if each[0] == plot[0]],
                "row_good": self.settings.estate.rows[int(plot[1]) - 1],
                "column_good": self.settings.estate.columns["abcde".index(plot[0])],
            }
            for plot in self.plots
        }

    @kit.prepared([0] * (len(PLOTS) * MAX_ANIMALS_ON_TILE + 1))
    def points_for_animals(self) -> list[int]:
        """For each number of animals, split into the sets that score most."""
        best, sets = [0], list(self.settings.scoring.animals)
        for animals in range(1, len(PLOTS) * MAX_ANIMALS_ON_TILE + 1):
            best.append(max(best[animals - size] + points for size, points in enumerate(sets[:animals], 1)))
        return best

    def upgrade(self) -> None:
        """Influence for power and for Wine, then a tile."""
        self.upgrade_actions.add()
        self.say("Upgrade pays")
        self.gain(self.seat, "influence", self.power)
        for tile, _, _ in self.tiles_on_show():
            self.log_card(tile, kit.OFFERED)
        while self.own.stock["wine"] and self.decide(self.drink, self.drink_no_more):
            pass
        self.decide(self.tiles_to_take, self.take_no_tile)

    drink_no_more = declining("drink_no_more", "spend no more Wine")
    take_no_tile = declining("take_no_tile")
    produce_no_more = declining("produce_no_more")
    leave_the_tile_unused = declining("leave_the_tile_unused")

    @kit.choice("spend Wine for Influence")
    def drink(self) -> None:
        self.own.stock["wine"] -= 1
        self.gain(self.seat, "influence", 1)

    def tiles_on_show(self) -> Iterator[tuple[Tile, int, Price]]:
        for place in self.basic_tiles.filled:
            yield self.basic_tiles[place], place, self.settings.estate.basic_prices[place]
        for tile in self.special_tile:
            yield tile, 0, self.settings.estate.special_price

    def tiles_to_take(self) -> None:
        for tile, place, price in self.tiles_on_show():
            if not self.is_barred(tile) and (price == "free" or self.own.stock[price]):
                self.offer(self.take_tile, tile, place, price)

    @kit.choice(
        words=lambda self, tile, at, price: f"take {tile} from slot {at + 1}, {'for 1 ' * (price != 'free')}{price}"
    )
    def take_tile(self, tile: Tile, place: kit.Place, price: Price) -> None:
        """The Special tile is not replaced until cleanup."""
        if tile.stack == "basic":
            self.basic_tiles.slot[place].take()
            self.gaps |= "basic"
        else:
            self.special_tile.slot[place].take()
        if price != "free":
            self.own.stock[price] -= 1
        self.log_card(tile, kit.TAKEN)
        self.decide(self.lay_tile, given=tile)

    @_on_a_plot("lay {}")
    def lay_tile(self, tile: Tile, plot: Plot = kit.among(lambda self: self.plots)) -> None:
        self.put_tile(self.seat, tile, plot)

    def put_tile(self, seat: int, tile: Tile, plot: Plot) -> None:
        """A tile already on the cell leaves the game."""
        house, estate = self.house[seat], self.house[seat].estate
        covered, estate.tile[plot] = estate.tile[plot], tile
        estate.spent -= plot
        estate.pastures = estate.pastures | plot if tile.animals else estate.pastures - plot
        house.animals += tile.animals - (covered.animals if covered else 0)
        house.tally["estate tile"] += not covered
        house.tally["animal tile"] = len(estate.pastures)
        self.side[seat].points["animals"] = self.points_for_animals[house.animals]

    def produce(self) -> None:
        """Hire or place an Artisan for each power."""
        self.produce_actions.add()
        while self.power and self.decide(self.hire, self.post, self.produce_no_more):
            self.power -= 1

    @kit.choice("hire an Artisan")
    def hire(self) -> None:
        kit.only_if(self.own.stock["wheat"] >= self.settings.actions.hire_wheat)
        self.own.stock["wheat"] -= self.settings.actions.hire_wheat
        self.own.stock["artisan"] += 1

    def open_plots(self) -> kit.Set:
        """Where an Artisan may go. Animals need a Follower who tames them."""
        plots: kit.Set = self.plots - self.own.estate.posted
        is_barred = self.is_petitioned and self.settings.rulings.tamer_via_petition == "never"
        return plots if self.ready("animal") and not is_barred else plots - self.own.estate.pastures

    def harvest(self, plot: Plot) -> tuple[tuple[Good, int], tuple[Good, int]]:
        """What the next Artisan on a cell collects from its row and from its column."""
        lines, posted = self.lines[plot], self.own.estate.posted
        in_row, in_column = len(posted & lines.row), len(posted & lines.column)
        if self.settings.rulings.produce_bonus == "both":
            in_row = in_column = in_row + in_column
        return (lines.row_good, 1 + in_row), (lines.column_good, 1 + in_column)

    @_on_a_plot("place an Artisan")
    def post(self, plot: Plot = kit.among(open_plots)) -> None:
        kit.only_if(self.own.stock["artisan"])
        estate, tile = self.own.estate, self.own.estate.tile[plot]
        for good, amount in self.harvest(plot):
            self.gain(self.seat, good, amount)
        self.own.stock["artisan"] -= 1
        estate.posted |= plot
        if plot in estate.pastures and (not self.is_petitioned or self.settings.rulings.tamer_via_petition == "coin"):
            for card in self.in_row_order(self.ready("animal")):
                self.activate(card, "animal")
        if self.tile_works(plot):
            if tile.single_use or tile.cost:
                self.decide(self.whether_to_use, given=(tile, plot))
            else:
                self.use_tile(tile, plot)
        self.take_rewards()

    def plots_to_pay_for(self) -> kit.Set:
        """Where a Follower's paid placement may go."""
        if not self.own.stock["artisan"] or self.own.stock["coin"] < self.settings.actions.placement_coins:
            return self.set_of(PLOTS)
        plots: kit.Set = self.funding_plots(self.owed, self.power) if self.owed else self.open_plots()
        return plots

    @_on_a_plot("pay to place an Artisan")
    def pay_to_post(self, plot: Plot = kit.among(plots_to_pay_for)) -> None:
        self.own.stock["coin"] -= self.settings.actions.placement_coins
        self.post(plot)

    def tile_works(self, plot: Plot) -> bool:
        tile = self.own.estate.tile[plot]
        return (
            bool(tile) and not tile.passive and plot not in self.own.estate.spent and self.own.stock.covers(tile.cost)
        )

    def whether_to_use(self, tile: Any, plot: Plot) -> None:
        stock = self.own.stock.goods
        if_used = self.stays_payable(stock - tile.cost + tile.helps.stock, tile.helps.any_goods)
        if_not = self.stays_payable(stock, 0)
        if if_used or not if_not:
            self.offer(self.use_tile, tile, plot)
        if if_not or not if_used:
            self.offer(self.leave_the_tile_unused)

    @kit.choice("use {tile}")
    def use_tile(self, tile: Tile, plot: Plot) -> None:
        self.say(f"{tile}")
        self.own.stock.pay(tile.cost)
        if tile.single_use:
            self.own.estate.spent |= plot
        self.collect(self.seat, tile.effect)
        self.log_card(tile, kit.USED)
