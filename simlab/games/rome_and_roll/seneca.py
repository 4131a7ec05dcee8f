"""Seneca's turn: flip a card, and do what it says or else fall back. Regions are numbered in his order."""

from typing import Any

from simlab import kit
from simlab.games.rome_and_roll.schema import Region, Road, SenecaCard
from simlab.games.rome_and_roll.senecas_cards import SenecasCards


class Seneca(SenecasCards):
    @kit.prepared(kit.by(Road, 0))
    def road_rank(self) -> Any:
        """Nearest Rome first, and then least Legacy."""
        distance = dict.fromkeys(self.roads_from_rome, 0)
        for step in range(1, len(self.roads)):
            distance = {each: step for road in distance for end in road.ends for each in self.roads_at[end]} | distance
        ranks = [(distance[road], road.legacy) for road in self.roads]
        return list(map(sorted(ranks).index, ranks))

    @kit.automa("Seneca flips a card")
    def seneca_acts(self, place: int) -> None:
        card = self.face_down[place].kinds.first
        self.face_down[place].remove(card)
        self.say(f"{card}")
        self.count_seals(card)
        if card.action == "trade":
            self.let_everyone_produce()
        elif card.action == "construct":
            is_claimed = self.send_foreman(self.available & self.blueprints_of[card.kind], card.pick)
            if card.kind == "religious":
                self.swap_favour()
            if not self.leave_rubble(card) and not is_claimed:
                self.fall_back()
        elif not self.campaign(card.action, card.times):
            self.fall_back()
        self.claim_nero_cards()

    def fall_back(self) -> None:
        if self.settings.solo.fallback:
            for action in self.settings.solo.fallback_actions:
                if self.construct_instead() if action == "construct" else self.campaign(action, 1):
                    break

    def construct_instead(self) -> bool:
        is_claimed = False
        for kind in self.settings.solo.fallback_kinds:
            if is_claimed := self.send_foreman(self.available & self.blueprints_of[kind], "low"):
                if kind == "religious":
                    self.swap_favour()
                break
        if self.settings.rulings.fallback_leaves_rubble:
            for card in self.construct_cards:
                if self.leave_rubble(card):
                    return True
        return is_claimed

    def swap_favour(self) -> None:
        """He draws before he returns his old one, and never takes Saturn."""
        if free := self.free_favours - "saturn":
            god = self.at_random(free, "Seneca's other picks")
            self.free_favours = self.free_favours - god | self.senecas.favours
            self.senecas.favours = free & god

    def leave_rubble(self, card: SenecaCard) -> bool:
        """As many squares of the card's shape as fit on its hill. The player draws it."""
        for piece in range(len(card.pieces)):
            if self.city.has_site(card.pieces[piece], self.city.free & self.area[card.hill]):
                self.decide(self.rubble_sites, given=(card, piece))
                self.wake_neighbours(len(self.drawn) - 1)
                return True
        return False

    def rubble_sites(self, card: SenecaCard, piece: int) -> None:
        """Touching the player's buildings if it can, and then touching the Forum if it can."""
        hill, by_forum = self.city.free & self.area[card.hill], self.beside(self.area["forum"])
        by_own = self.beside(self.squares_of(self.own.buildings))
        touching = by_own if self.city.has_site(card.pieces[piece], hill, by_own) else hill
        for also_touching in (by_forum, hill):
            if not self.offers:
                for site in self.city.sites(card.pieces[piece], hill, touching):
                    if self.city.covered(site) & also_touching:
                        self.offer(self.draw_rubble, site)

    @kit.choice("Seneca's Rubble goes on {site}")
    def draw_rubble(self, site: kit.Site) -> None:
        self.rubble |= self.draw_on_the_map(self.city.covered(site))
        self.drawn[-1].site = site

    def campaign(self, action: str, times: int) -> bool:
        """Whether he could."""
        return self.seneca_conquers(times) if action == "conquer" else self.seneca_expands(times)

    def seneca_conquers(self, times: int) -> bool:
        """In the region with fewest conquests, the weakest. Among equals the first clockwise from the top left."""
        if not self.frontier:
            return False
        regions = self.set_of(Region, (settlement.region for settlement in self.frontier))
        region = min(regions, key=lambda each: len(self.conquered & self.settlements_in[each]))
        for _ in range(times):
            if targets := self.frontier & self.settlements_in[region]:
                self.take_settlement(self.senecas, min(targets, key=lambda each: each.strength))
        return True

    def seneca_expands(self, times: int) -> bool:
        """In the region with fewest roads, and if possible with his own settlement at the road's end."""
        if not self.open_roads:
            return False
        regions = self.set_of(Region, (road.region for road in self.open_roads))
        fewest = min(len(self.renovated & self.roads_in[each]) for each in regions)
        regions = regions.where(lambda each: len(self.renovated & self.roads_in[each]) == fewest)
        region = (regions.where(lambda each: self.links_his_own(self.best_roads(each).first)) or regions).first
        for _ in range(times):
            if self.open_roads & self.roads_in[region]:
                self.decide(self.roads_for_seneca, given=region)
        self.pay_for_connections()
        return True

    def links_his_own(self, road: Road) -> bool:
        return bool(road.ends - self.connected & self.senecas.settlements)

    def best_roads(self, region: Region) -> kit.Set:
        roads: kit.Set = self.open_roads & self.roads_in[region]
        best = min(self.road_rank[road] for road in roads)
        roads = roads.where(lambda road: self.road_rank[road] == best)
        return roads.where(lambda road: self.links_his_own(road)) or roads

    def roads_for_seneca(self, region: Region) -> None:
        for road in self.best_roads(region):
            self.offer(self.seneca_renovates, road)

    @kit.choice("Seneca renovates {road}")
    def seneca_renovates(self, road: Road) -> None:
        self.renovate(self.senecas, road)
