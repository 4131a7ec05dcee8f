"""Taking one of the Forum's actions; and the steps of Trade and Petition."""

from typing import Annotated

from simlab import kit
from simlab.games.nova_roma.schema import Follower
from simlab.games.nova_roma.table import Table, declining
from simlab.games.nova_roma.words import ACTIONS, CONTRACT_ACTIONS, MAX_POWER, Action, Good

Power = Annotated[int, range(1, MAX_POWER + 1)]


class Actions(Table):
    def actions_to_take(self) -> None:
        """A Trade that pays as well as forfeiting it is never forfeited."""
        for action in self.actions_left:
            power = self.forum.power(self.seat, action)
            is_possible = not self.is_barred(action) and (
                action not in CONTRACT_ACTIONS or self.may_begin(action, power)
            )
            if is_possible:
                self.offer(self.begin, action, power)
            if not (is_possible and action == "trade" and power >= self.settings.actions.forfeit_coins):
                self.offer(self.forfeit, action)

    @kit.choice(words=lambda self, action: f"forfeit {action.title()}")
    def forfeit(self, action: Action) -> None:
        self.actions_left -= action
        self.own.stock["coin"] += self.settings.actions.forfeit_coins
        self.forfeits.add()

    @kit.choice(words=lambda self, action, power: f"take {action.title()} at power {power}")
    def begin(self, action: Action, power: Power) -> None:
        """Permanent Followers answer at once. The others may be used before the action's steps or after them."""
        self.actions_left -= action
        self.power = power
        if action in CONTRACT_ACTIONS and not self.settings.rulings.empty_action_triggers:
            self.owed = action
        for card in self.in_row_order(self.ready(action)):
            if not card.once_per_round and not card.helps[action].places:
                self.activate(card, action)
        self.take_rewards()
        self.use_followers(action, True)
        self.owed = kit.NONE
        self.perform(action)
        self.use_followers(action, False)

    def perform(self, action: Action) -> None:
        self.log_card(action, kit.TAKEN)
        self.log_card(action, kit.USED)
        self.power_.add(self.power)
        match action:
            case "sail" | "build":
                self.sail_actions.add(action == "sail")
                self.build_actions.add(action == "build")
                self.decide(self.contracts_to_complete, given=action)
            case "trade":
                self.trade()
            case "upgrade":
                self.upgrade()
            case "petition":
                self.petition()
            case "recruit":
                self.recruit()
            case "race":
                self.race()
            case "produce":
                self.produce()

    def trade(self) -> None:
        """Coins for power, a Coin for each pair of cards, then Goods for Coins."""
        self.trade_actions.add()
        self.say("Trade pays")
        self.own.stock["coin"] += self.power
        while len(self.hand[self.seat]) >= 2 and self.decide(self.sell, self.sell_no_more):
            self.decide(self.sell)
            self.own.stock["coin"] += 1
        while self.own.stock["coin"] and self.decide(self.buy, self.buy_no_more):
            pass

    sell_no_more = declining("sell_no_more", "sell no more cards")
    buy_no_more = declining("buy_no_more")

    @kit.choice("sell the {card}")
    def sell(self, card: Follower = kit.among(lambda self: self.hand[self.seat])) -> None:
        self.discard(card)

    @kit.choice
    def buy(self, good: Good) -> None:
        kit.only_if(self.own.stock[good] < self.settings.limits.goods)
        self.own.stock["coin"] -= 1
        self.own.stock[good] += 1

    def petition(self) -> None:
        """The First Player token, then any other action at the power that Influence pays for."""
        self.petition_actions.add()
        while self.decide(self.claim_first_player, self.petitions, self.petition_for_nothing):
            pass

    petition_for_nothing = declining("petition_for_nothing", "petition for no action")

    @kit.choice("claim the First Player token")
    def claim_first_player(self) -> None:
        kit.only_if(
            self.players > 1 and self.next_first_player == kit.NONE,
            self.seat != self.start_player or len(self.forum.patricians[self.seat]) > 1,
            self.own.stock["influence"] >= self.settings.actions.first_player_influence,
        )
        self.own.stock["influence"] -= self.settings.actions.first_player_influence
        self.next_first_player = self.seat
        self.first_player_claims.add()

    def petitions(self) -> None:
        for power in range(1, min(self.power, self.own.stock["influence"]) + 1):
            for action in self.set_of(ACTIONS, ACTIONS) - "petition":
                if not self.is_barred(action) and (action not in CONTRACT_ACTIONS or self.payable_now(action, power)):
                    self.offer(self.petition_for, action, power)

    @kit.choice(words=lambda self, action, power: f"petition for {action.title()} at power {power}")
    def petition_for(self, action: Action, power: Power) -> bool:
        """The action goes straight to its steps, so its own Followers never hear of it."""
        self.own.stock["influence"] -= power
        self.power, self.is_petitioned = power, True
        self.log_card(action, kit.OFFERED)
        self.perform(action)
        return False
