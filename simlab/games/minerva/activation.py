"""Activating tiles: lines, gains, choices and exchanges."""

from typing import Annotated, Any

from simlab import kit
from simlab.games.minerva.city import DIRECTIONS, EAST, SIDES, SOUTH, Piece
from simlab.games.minerva.schema import Tile
from simlab.games.minerva.table import MAX_TOKENS, Table
from simlab.games.minerva.words import GOODS, MAX_WAYS, STACKS, Good

Side = Annotated[int, SIDES]
WayNumber = Annotated[int, range(MAX_WAYS)]


def _line(self: Table, x: int, y: int, side: int) -> str:
    tiles = ", ".join(str(piece.tile) for piece in self.own_city.line(x, y, side))
    return f"activate the line to the {DIRECTIONS[side]} ({tiles})"


def _use(self: Table, number: int, times: int) -> str:
    way = self.in_hand.ways[number]
    amounts = {**{good: way.goods[good] for good in GOODS}, "denarii": way.denarii}
    price = ", ".join(f"{amount * times} {kind}" for kind, amount in amounts.items() if amount)
    if way.is_exchange:
        return f"pay {price} to {self.in_hand}"
    return f"take choice {number + 1} of {self.in_hand} ({', '.join(map(repr, way.effect))})"


class Activation(Table):
    def lines_to_run(self, x: int, y: int) -> None:
        """All directions in which there is no facility are one move."""
        for side in SIDES:
            if self.own_city.at(x + EAST[side], y + SOUTH[side]).tile.is_facility:
                self.offer(self.run_line, x, y, side)
        if self.offers < len(SIDES):
            self.offer(self.activate_nothing)

    @kit.choice(words=_line)
    def run_line(self, x: int, y: int, side: Side) -> None:
        """It passes over tiles that act at other times."""
        self.tally.add("lines")
        for piece in self.own_city.line(x, y, side):
            if piece.tile.when == "activated":
                self.tally.add("line_tiles")
                self.activate(piece)

    @kit.choice
    def activate_nothing(self) -> None:
        pass

    def activate(self, piece: Piece) -> None:
        tile = piece.tile
        if self.is_barred(tile):
            return
        if len(tile.ways) == 1 and not tile.ways[0].is_exchange:
            self.log_card(tile, kit.USED)
            self.say(f"{tile}")
            self.collect(piece, 0, 1, 0)
        else:
            self.choose_uses(piece)

    def choose_uses(self, piece: Piece) -> None:
        """One way, or exchanges in the order in which they are written."""
        tile, first = piece.tile, 0
        goes_on = self.has_a_use(tile, first)
        while goes_on:
            self.in_hand = tile
            use, self.in_hand = self.decide(self.uses, given=first), kit.NONE
            if use == kit.NONE:
                return
            times, way = divmod(use, MAX_WAYS)
            self.log_card(tile, kit.USED, times=first == 0)
            first = way + 1
            goes_on = tile.ways[way].is_exchange and self.has_a_use(tile, first)
            self.cover_the_payment()
            self.collect(piece, way, times, 0)

    def has_a_use(self, tile: Tile, first: int) -> bool:
        return any(self.most_uses(tile, way, first) for way in range(first, len(tile.ways)))

    def most_uses(self, tile: Tile, way: int, first: int) -> int:
        """Once one exchange has been made, only exchanges are left."""
        return int(self.exchanges_affordable(tile.ways[way]) if tile.ways[way].is_exchange else first == 0)

    def uses(self, first: int) -> None:
        tile = self.in_hand
        for way in range(first, len(tile.ways)):
            for times in range(self.most_uses(tile, way, first)):
                self.offer(self.use, way, times + 1)
        if tile.when == "built" or any(way.is_exchange for way in tile.ways):
            self.offer(self.leave_unused)

    @kit.choice(words=_use)
    def use(self, way: WayNumber, times: int) -> int:
        """Gives both as one number. The reward must wait, as resources may first have to be sold."""
        price = self.in_hand.ways[way]
        for good in price.goods:
            self.own.goods[good] -= price.goods[good] * times
        self.own.denarii -= price.denarii * times
        return times * MAX_WAYS + way

    @kit.choice(words=lambda self: f"make no further use of {self.in_hand}")
    def leave_unused(self) -> Any:
        return kit.NONE

    def collect(self, piece: Piece, way: int, times: int, number: int) -> None:
        """The clauses from that one on. What needs no choice comes first, and then the rest from the last back."""
        effect = piece.tile.ways[way].effect
        reward = effect[number].reward
        amount = min(times * self.yield_of(effect[number], piece.x, piece.y, self.seat), MAX_TOKENS)
        is_gained = self.gain(reward, amount)
        if number + 1 < len(effect):
            self.collect(piece, way, times, number + 1)
        if not is_gained:
            self.use_power(piece, reward, amount)

    def gain(self, reward: Any, amount: int) -> bool:
        """False if it needs a choice."""
        if reward in GOODS:
            self.gain_goods(self.own, reward, amount)
        elif reward == "denarii":
            self.gain_denarii(self.own, amount)
        elif reward == "glory":
            self.own.glory = min(self.own.glory + amount, MAX_TOKENS)
        elif reward in STACKS:
            self.marks[reward] = min(self.marks[reward] + amount, MAX_TOKENS)
        elif reward == "culture":
            self.free_marks = min(self.free_marks + amount, MAX_TOKENS)
        else:
            return False
        return True

    @kit.choice("choose {good}")
    def pick(self, good: Good) -> None:
        self.gain_goods(self.own, good, 1)
