"""The powers that take choices: the Dining Hall's, the Triumphal arch's, and those on the eight surrounding tiles."""

from typing import Any

from simlab import kit
from simlab.games.minerva.city import AROUND, Piece
from simlab.games.minerva.schema import EMPTY, RESIDENCE
from simlab.games.minerva.table import Table


def _on_a_tile(verb: str) -> Any:
    return kit.choice(words=lambda self, x, y: f"{verb} {self.own_city.at(x, y).tile} at ({x}, {y})")


class Specials(Table):
    def use_power(self, piece: Piece, power: Any, times: int) -> None:
        match power:
            case "resource":
                for _ in range(times):
                    self.decide(self.pick)
            case "culture tile":
                while times and self.decide(self.honour, self.forgo):
                    times -= 1
            case "activation":
                self.use_a_bathhouse(piece, times)
            case _:
                while times and self.decide(self.neighbours, given=(piece, power, self.targets(piece, power))):
                    times -= 1

    def use_a_bathhouse(self, bathhouse: Piece, times: int) -> None:
        """It activates no tile twice."""
        left = self.targets(bathhouse, "activation")
        for _ in range(times):
            place = self.decide(self.tiles_to_bathe, given=(bathhouse, left))
            if place == kit.NONE:
                return
            left -= next(each for each in left if self.own_city.place_around(bathhouse, each) == place)
            self.activate(self.own_city.pieces[place])

    def targets(self, piece: Piece, power: Any) -> kit.Set:
        return self.set_of(AROUND, (each for each in AROUND if self.fits(self.own_city.neighbour(piece, each), power)))

    def fits(self, piece: Piece, power: Any) -> bool:
        if power == "activation":
            return bool(piece.tile.when == "activated" and piece.tile.category != "special")
        if power == "relocation":
            return bool(piece.tile.is_facility)
        return bool(piece.tile == RESIDENCE and (self.settings.rulings.circus_may_split or not self.is_a_link(piece)))

    def is_a_link(self, piece: Piece) -> bool:
        self.own_city.map_districts(piece, False)
        return self.own_city.districts_beside(piece.x, piece.y) > 1

    def tiles_to_bathe(self, bathhouse: Piece, targets: kit.Set) -> None:
        for which in targets:
            target = self.own_city.neighbour(bathhouse, which)
            self.offer(self.bathe, target.x, target.y)
        self.offer(self.forgo)

    def neighbours(self, piece: Piece, power: Any, targets: kit.Set) -> None:
        for which in targets:
            target = self.own_city.neighbour(piece, which)
            if power == "relocation":
                self.offer(self.lift, target.x, target.y)
            else:
                self.offer(self.demolish, target.x, target.y)
        self.offer(self.forgo)

    @kit.choice("forgo the rest of the effect")
    def forgo(self) -> Any:
        return kit.NONE

    @_on_a_tile("activate")
    def bathe(self, x: int, y: int) -> int:
        return self.own_city.place_at(x, y)

    @_on_a_tile("lift")
    def lift(self, x: int, y: int) -> None:
        piece = self.own_city.at(x, y)
        self.own_city.map_districts(piece, self.settings.rulings.aqueduct_may_strand_residences)
        self.in_hand, self.lifted = piece.tile, self.own_city.place_at(x, y)
        self.decide(self.cells_to_move_to, given=max(self.own_city.districts_beside(x, y), 1))
        self.in_hand, self.lifted = kit.NONE, 0

    def cells_to_move_to(self, districts: int) -> None:
        """Its new cell must join as many districts as its old one does, or the city would fall apart."""
        for x, y in self.own_city.sites():
            if self.own_city.districts_beside(x, y) >= districts:
                self.offer(self.shift, x, y)
        self.offer(self.leave_it_where_it_was)

    @kit.choice(words=lambda self, x, y: f"place {self.in_hand} at ({x}, {y})")
    def shift(self, x: int, y: int) -> None:
        piece = self.own_city.pieces[self.lifted]
        piece.x, piece.y = x, y
        self.own_city.reindex()

    @kit.choice
    def leave_it_where_it_was(self) -> None:
        pass

    @kit.choice("demolish the residence at ({x}, {y})")
    def demolish(self, x: int, y: int) -> None:
        self.own_city.at(x, y).tile = self.box[EMPTY]
        self.own_city.reindex()
        self.own.built["residence"] -= 1
