"""Setting up the table, and handing out Mosaic strips and Followers, by chance or by the two drafts."""

from simlab import kit
from simlab.games.nova_roma.house import PLOTS
from simlab.games.nova_roma.schema import SIDE, SPOTS, Follower, Strip, Tile
from simlab.games.nova_roma.table import OFFERS, Table
from simlab.games.nova_roma.words import ACTIONS, COLOURS, ZONES, Colour

LAYOUT = "Forum, reward tokens and start stacks"


class Opening(Table):
    def setup(self) -> None:
        self.lay_out_the_board()
        self.stack_the_decks()
        for seat in self.seats:
            self.equip(seat)
            self.grant(seat)
        self.gaps = self.set_of(OFFERS, OFFERS)
        self.refill()
        self.favoured_chariot = self.chariot_stack.draw("Chariots")
        if self.settings.rounds > 1:
            self.upcoming_chariot = self.chariot_stack.draw("Chariots")
        if self.sides > self.players:
            self.seat_the_neutral_colour()
        if self.settings.draft.mosaic:
            self.draft_strips()
        else:
            self.deal_strips()
        self.begin_turn(0)
        self.decide(self.deal_followers)
        if self.settings.draft.followers:
            self.draft_followers()

    def lay_out_the_board(self) -> None:
        actions, self.forum.free = self.set_of(ACTIONS, ACTIONS), self.set_of(SPOTS, SPOTS)
        for line in range(2 * SIDE):
            self.forum.actions.append(action := self.at_random(actions, LAYOUT))
            spots = range(line * SIDE, (line + 1) * SIDE) if line < SIDE else range(line - SIDE, len(SPOTS), SIDE)
            self.forum.line[action] = self.set_of(SPOTS, spots)
            actions -= action
        for _ in self.reward_sites:
            self.site_tokens.append(self.token_stack.draw(LAYOUT))
        if self.settings.rulings.chariot_from_start:
            for track in self.tracks:
                self.take_the_lead(self.at_random(self.seats, LAYOUT), track)

    def stack_the_decks(self) -> None:
        for card in self.followers:
            self.deck.add(card)
        for cargo in self.shipping:
            self.shipping_deck.add(cargo)
        for building in self.buildings:
            self.building_deck.add(building)
        for tile in self.tiles:
            self.tile_stack[tile.stack].add(tile, tile.copies)
        self.strip_stack = self.strips.all

    def equip(self, seat: int) -> None:
        house, start = self.house[seat], self.settings.start
        house.stock.gain(start.stock.plus("coin", start.coins[seat]))
        house.achievement_tokens, house.waiting_tokens = start.tokens_at_hand, start.waiting_tokens
        house.blocks_left, house.turns_left = start.blocks, self.settings.rounds * start.patricians
        for _ in range(start.ships):
            self.side[seat].ships.append(kit.NONE)

    def grant(self, seat: int) -> None:
        """A Follower starts in the row, and a tile on the Estate's first cell."""
        if (card := self.granted_to(seat, Follower)) in self.deck:
            self.deck.remove(card)
            self.enlist(seat, card, kit.NONE)
        if (strip := self.granted_to(seat, Strip)) in self.strip_stack:
            self.take_strip(seat, strip)
        if (tile := self.granted_to(seat, Tile)) and tile in self.tile_stack[tile.stack]:
            self.tile_stack[tile.stack].remove(tile)
            self.put_tile(seat, tile, PLOTS[0])
            self.log_card(tile, kit.TAKEN, seat)

    def seat_the_neutral_colour(self) -> None:
        neutral, settings = self.players, self.settings
        self.city.fill(self.neutral_squares, neutral)
        for zone in ZONES:
            self.add_blocks(neutral, zone, len(self.neutral_squares & self.squares[zone]))
        for track in self.tracks:
            space = settings.solo.start_space if self.players == 1 else settings.two_players.neutral_space
            self.side[neutral].space[track] = space
            self.take_the_lead(neutral, track)
        if self.players == 1:
            self.launch_the_bots_ships()
            self.chase_the_chariot()

    def take_strip(self, seat: int, strip: Strip) -> None:
        self.strip_stack -= strip
        self.strips_on_show -= strip
        self.house[seat].strips[strip.colour] = strip
        self.log_card(strip, kit.TAKEN, seat)

    def unbarred(self, seat: int, strips: kit.Set) -> kit.Set:
        """A barred strip stays only if there is no other."""
        return strips.where(lambda strip: not self.is_barred(strip, seat)) or strips

    def coloured(self, strips: kit.Set, colour: Colour) -> kit.Set:
        return strips.where(lambda strip: strip.colour == colour)

    def deal_strips(self) -> None:
        for seat in self.seats:
            for colour in COLOURS:
                if not self.house[seat].strips[colour]:
                    stack = self.unbarred(seat, self.coloured(self.strip_stack, colour))
                    self.take_strip(seat, strip := self.at_random(stack, "Mosaic strips"))
                    self.log_card(strip, kit.OFFERED, seat)
                    self.log_card(strip, kit.DEALT, seat)

    def draft_strips(self) -> None:
        """From the last seat. One that was granted a strip sits out the last pass."""
        for lap in range(len(COLOURS)):
            for step in range(self.players):
                self.begin_turn(
                    step if self.settings.rulings.mosaic_draft_snake and lap % 2 else self.players - 1 - step
                )
                if lap < len(COLOURS) - 1 or not self.granted_to(self.seat, Strip):
                    self.decide(self.turn_up_strips)
                    for strip in self.strips_to_draft():
                        self.log_card(strip, kit.OFFERED)
                    self.decide(self.draft_strip)

    @kit.choice("Mosaic strips are turned up")
    def turn_up_strips(self) -> None:
        for colour in COLOURS:
            for _ in range(self.settings.draft.strips_on_show - len(self.coloured(self.strips_on_show, colour))):
                if stack := self.coloured(self.strip_stack, colour):
                    self.strips_on_show |= self.at_random(stack, "Mosaic strips")
                    self.strip_stack -= self.strips_on_show

    def strips_to_draft(self) -> kit.Set:
        return self.unbarred(self.seat, self.strips_on_show.where(lambda strip: not self.own.strips[strip.colour]))

    @kit.choice("draft {strip}")
    def draft_strip(self, strip: Strip = kit.among(strips_to_draft)) -> None:
        self.take_strip(self.seat, strip)

    @kit.choice("Followers are dealt")
    def deal_followers(self) -> None:
        draft = self.settings.draft
        for seat in self.seats:
            for _ in range(draft.cards if draft.followers else self.settings.start.hand):
                if draft.followers:
                    self.packet[seat].add(self.from_the_deck())
                else:
                    self.add_to_hand(seat, card := self.from_the_deck())
                    self.log_card(card, kit.DEALT, seat)

    def draft_followers(self) -> None:
        """Picks that are simultaneous at the table go seat by seat here, each hidden from the next."""
        for _ in range(self.settings.draft.cards):
            for _seat in self.turns():
                self.decide(self.draft_follower)
            for place in range(len(self.packet[0])):
                passed = self.packet[self.players - 1][place]
                for seat in self.seats:
                    held = self.packet[seat].slot[place].take()
                    self.packet[seat].slot[place].put(passed)
                    passed = held
        for seat in self.turns():
            while len(self.hand[seat]) > self.settings.start.hand:
                self.decide(self.put_back)

    @kit.choice("draft the {card}")
    def draft_follower(self, card: Follower = kit.among(lambda self: self.packet[self.seat])) -> None:
        self.packet[self.seat].remove(card)
        self.add_to_hand(self.seat, card)

    @kit.choice("return the {card} to the deck")
    def put_back(self, card: Follower = kit.among(lambda self: self.hand[self.seat])) -> None:
        self.hand[self.seat].remove(card)
        self.deck.add(card)
