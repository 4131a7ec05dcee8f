"""Followers: drawing them, the Recruit action, and what those in the row do."""

from collections.abc import Iterator
from typing import Any, get_args

from simlab import kit
from simlab.games.nova_roma.schema import MAX_HAND, Follower
from simlab.games.nova_roma.table import Table, declining
from simlab.games.nova_roma.words import MAX_POWER, Action, Help, Trigger


class Followers(Table):
    @kit.prepared(kit.by(Trigger, kit.set_of(Follower)))
    def answering(self) -> dict[str, list[Any]]:
        return {
            trigger: [card for card in self.followers if any(trigger in each.triggers for each in card.effect)]
            for trigger in get_args(Trigger)
        }

    def from_the_deck(self) -> Follower:
        """Any card of the box is tried until one is in the deck, so that a seed deals alike whichever are out."""
        if not self.deck:
            self.discards.pour(self.deck)
        card: Follower = self.at_random(self.followers, "Followers")
        while card not in self.deck:
            card = self.at_random(self.followers, "Followers")
        self.deck.remove(card)
        return card

    def add_to_hand(self, seat: int, card: Follower) -> None:
        self.hand[seat].add(card)
        self.log_card(card, kit.OFFERED, seat)

    def recruit(self) -> None:
        """Draw a card for each power, perhaps play one, then discard to the hand limit."""
        self.recruit_actions.add()
        self.take_at_once("card", self.power)
        self.decide(self.cards_to_play, given=self.settings.actions.follower_coins[self.power - 1])
        while len(self.hand[self.seat]) > self.settings.limits.hand:
            self.decide(self.discard)

    def cards_to_draw(self) -> None:
        has_room = len(self.hand[self.seat]) < MAX_HAND
        for card in self.follower_offer:
            if has_room and not self.is_barred(card):
                self.offer(self.take_card, card)
        if has_room and (self.deck or self.discards):
            self.offer(self.draw_card)
        else:
            self.offer(self.draw_no_more)

    draw_no_more = declining("draw_no_more")
    play_none = declining("play_none", "play no Follower")
    use_no_more = declining("use_no_more", "use no more Followers")

    @kit.choice("take the {card} from the offer")
    def take_card(self, card: Follower) -> None:
        self.follower_offer.give(card, self.hand[self.seat])
        self.log_card(card, kit.OFFERED)
        self.gaps |= "followers"

    @kit.choice("draw from the deck")
    def draw_card(self) -> None:
        self.add_to_hand(self.seat, self.from_the_deck())

    @kit.choice("discard the {card}")
    def discard(self, card: Follower = kit.among(lambda self: self.hand[self.seat])) -> None:
        self.hand[self.seat].remove(card)
        self.discards.add(card)

    def surcharge(self) -> int:
        prices = self.settings.actions
        return prices.follower_influence if len(self.own.followers) >= prices.free_followers else 0

    def cards_to_play(self, coins: int) -> None:
        """With a full row, the move also names the Follower that makes way."""
        own = self.own
        if own.stock["coin"] >= coins and own.stock["influence"] >= self.surcharge():
            for card in self.hand[self.seat]:
                if self.is_barred(card):
                    continue
                if len(own.followers) < self.settings.limits.followers:
                    self.offer(self.play_card, card, kit.NONE, coins)
                    continue
                for dismissed in own.followers:
                    self.offer(self.play_card, card, dismissed, coins)
        self.offer(self.play_none)

    @kit.choice(words=lambda self, card, other, coins: f"play the {card}" + f" in place of the {other}" * bool(other))
    def play_card(self, card: Follower, dismissed: Follower, coins: int) -> None:
        self.own.stock["coin"] -= coins
        self.own.stock["influence"] -= self.surcharge()
        self.hand[self.seat].remove(card)
        self.enlist(self.seat, card, dismissed)

    def enlist(self, seat: int, card: Follower, dismissed: Follower) -> None:
        """It works from the next action on."""
        house = self.house[seat]
        if dismissed:
            house.followers[house.followers.index(dismissed)] = card
            house.enlisted -= dismissed
            house.exhausted_followers -= dismissed
            self.discards.add(dismissed)
        else:
            house.followers.append(card)
            house.tally["follower"] += 1
        house.enlisted |= card
        self.resting |= card
        self.log_card(card, kit.TAKEN, seat)

    def ready(self, trigger: Trigger) -> kit.Set:
        cards: kit.Set = self.own.enlisted & self.answering[trigger]
        return cards - self.own.exhausted_followers - self.resting

    def in_row_order(self, cards: kit.Set) -> Iterator[Follower]:
        if cards:
            for card in self.own.followers:
                if card in cards:
                    yield card

    def is_useful(self, helps: Help, is_before: bool) -> bool:
        """Whether a Follower would do something, before the action's steps or after them."""
        if helps.gives or (is_before and (helps.waives or (helps.power and self.power < MAX_POWER))):
            return True
        return helps.places and bool(self.plots_to_pay_for())

    def use_followers(self, action: Action, is_before: bool) -> None:
        while cards := self.ready(action).where(lambda card: self.is_useful(card.helps[action], is_before)):
            if not self.decide(self.followers_to_use, given=(cards, action, is_before)):
                break

    def followers_to_use(self, cards: kit.Set, action: Action, is_before: bool) -> None:
        for card in self.in_row_order(cards):
            self.offer(self.use_follower, card, action, is_before)
        if not self.owed or self.payable_now(self.owed, self.power):
            self.offer(self.use_no_more)

    @kit.choice("use the {card}")
    def use_follower(self, card: Follower, action: Action, is_before: bool) -> None:
        self.activate(card, action)
        self.take_rewards()

    def activate(self, card: Follower, trigger: Trigger) -> None:
        self.say(f"The {card}")
        if card.once_per_round:
            self.own.exhausted_followers |= card
        if trigger != "animal":
            self.resting |= card
        for clause in reversed(card.effect):
            if trigger in clause.triggers and (amount := self.own.earns(clause)):
                if clause.reward == "power":
                    self.power = min(self.power + amount, MAX_POWER)
                    self.say(f"The action has power {self.power}")
                elif clause.reward == "artisan waiver":
                    self.is_waived = True
                else:
                    self.award(self.seat, clause.reward, amount)
        self.log_card(card, kit.USED)
