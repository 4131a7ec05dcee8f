"""Plays a case (a position, some moves and what to expect, as JSON) through the real moves of Roma."""

from simlab.games.roma import names as n
from tests.games.roma.arrange import Roma

MOVE_FIELDS = {
    "lay": {"card", "disc"},
    "take_money": {"die"},
    "take_cards": {"die", "keep"},
    "end_turn": {"dice"},
    "activate": {"disc", "target", "battle_die", "with_die", "change", "templum_die", "pick", "buy", "place", "copy"},
}
TRIES = 2000


class Refused(Exception):
    """The rules do not offer a move."""


class Replay(Roma):
    """`top` is the cards that the case has put on top of the deck, for as long as no shuffle moves them."""

    def __init__(self, given):
        super().__init__()
        self.arrange(given["players"], given["dice"], given["to_move"], given.get("discard", ()))
        self.top = list(given.get("deck", ()))
        self.mover = given["to_move"]

    def play(self, kind, a=0, b=0, c=0):
        if self.over or not self.can(kind, a, b, c):
            raise Refused(f"{(kind, a, b, c)} is not among {'no moves' if self.over else self.legal()}")
        self.mover = int(self.state.to_move)
        super().play(kind, a, b, c)

    def follow(self, move):
        """One move of a case is a chain of the engine's. It is refused if any link is."""
        unknown = set(move) - MOVE_FIELDS[move["move"]] - {"move", "illegal", "expect"}
        assert not unknown, f"Unknown fields {unknown} in {move}."
        saved, top = self.save(), list(self.top)
        try:
            getattr(self, f"_{move['move']}")(move)
            if not self.over and self.phase not in (n.ACTING, n.ROLLING):
                raise Refused("the move leaves a choice open")
        except Refused:
            if not move.get("illegal"):
                raise
            self.restore(saved)
            self.top = top
        else:
            assert not move.get("illegal"), f"{move} was allowed."
        self.expect(move.get("expect", {}))

    def _lay(self, move):
        self.lay(move["card"], move["disc"])

    def _take_money(self, move):
        self.take_money(move["die"])

    def _end_turn(self, move):
        self.end_turn(*move.get("dice", ()))

    def _take_cards(self, move):
        """Below the listed cards any order will do, so luck is tried until it brings up the card to keep."""
        saved, die = self.save(), move["die"]
        for _ in range(TRIES if die > len(self.top) and move["keep"] in self.deck + self.discard else 1):
            self.batch.states[0] = saved[0]
            self.draw(die, self.top[:die])
            if move["keep"] in self.on_offer():
                break
        self.top = self.top[die:]
        self.keep(move["keep"])

    def _activate(self, move):
        disc, copy, die = move["disc"], move.get("copy"), move.get("with_die", 0)
        if self.over or not 1 <= (copy or disc) <= self.components.discs:
            raise Refused("there is nothing to activate")
        power = self.discs(self.state.to_move)[(copy or disc) - 1]
        if power in ("legionarius", "centurio"):
            self.activate(disc, move.get("target", disc), move.get("battle_die", 1), copy)
        elif power in ("velites", "onager"):
            self.activate(disc, self._target(move), move.get("battle_die", 1), copy)
        elif power in ("sicarius", "nero", "gladiator", "praetorianus"):
            self.activate(disc, self._target(move), copy=copy)
        elif power == "consul":
            self.activate(disc, copy=copy, pips=(die, die + move.get("change", 0)))
        else:
            self.activate(disc, copy=copy, pips=(die, move.get("templum_die", 0)), buy=move.get("buy", 0))
        if die and power in ("legionarius", "centurio", "velites", "onager"):
            self.play(n.BOOST, die - 1)
        if "pick" in move:
            self.top = [] if self.phase == n.SEARCHING_DECK else self.top
            self.keep(move["pick"])
        self._place([(each["card"], each["disc"]) for each in move.get("place", ())])
        if not self.over and self.phase in (n.LAYING_FREE, n.BOOSTING):
            self.play(n.DONE)

    def _target(self, move):
        if not move.get("target"):
            raise Refused("the move names no target")
        return move["target"]

    def _place(self, places):
        """Free lays go in the order given, as one may cover another."""
        if self.phase == n.RELAYING:
            self.place_all(places)
        else:
            for place in places:
                self.place(*place)

    def expect(self, expected):
        found = {
            "to_move": self.mover if self.over else self.state.to_move,
            "dice": self.dice,
            "discard": self.discard,
            "stockpile": self.state.stockpile,
            "game_over": self.over,
            "winner": self.winner,
            "deck_size": len(self.deck),
            "discard_size": len(self.discard),
        }
        for key, value in expected.items():
            if key == "players":
                for seat, player in enumerate(value):
                    self._expect_player(seat, player)
            elif key == "deck":
                assert self.top[: len(value)] == value, "the top of the deck"
                assert all(self.deck.count(name) >= value.count(name) for name in value), "the deck"
            else:
                assert found[key] == (sorted(value) if key in ("dice", "discard") else value), f"{key}: {found[key]}"

    def _expect_player(self, seat, expected):
        found = {"vp": self.vp[seat], "money": self.money[seat], "hand": self.hand(seat), "discs": self.discs(seat)}
        for key, value in expected.items():
            assert found[key] == (sorted(value) if key == "hand" else value), f"player {seat}'s {key}: {found[key]}"


def replay(case):
    game = Replay(case["given"])
    for move in case["do"]:
        game.follow(move)
    game.expect(case.get("expect", {}))
