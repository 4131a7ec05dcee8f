"""Who sits where in each game, as a function of the game's id.

A deal is one draw of luck and one ordered choice of characters. It is replayed once for every seating of the
strategies, and the choices of characters come round in complete blocks, so no effect is mixed up with another.
"""

import itertools
import math
from dataclasses import dataclass
from functools import cached_property

import numpy as np
from numpy.typing import NDArray

from simlab.engine.records import NONE

Ids = NDArray[np.int64]
IN_TURN, CROSSED = True, 2
"""How the treated seat goes round, as run.json stores it. CROSSED moves it on one more with each block."""


@dataclass(frozen=True)
class Deals:
    players: int
    strategies: int = 1
    characters: tuple[int, ...] = ()
    """Who may play, as rows of the game's characters."""
    fixed_seats: bool = False
    fixed_characters: bool = False

    @cached_property
    def seatings(self) -> Ids:
        """Every distinct order of the strategies. With fewer strategies than seats, each fills a like share."""
        if self.fixed_seats:
            return np.array([[seat % self.strategies for seat in range(self.players)]])
        if self.strategies >= self.players:
            return np.array(list(itertools.permutations(range(self.strategies), self.players)))
        rounds, spare = divmod(self.players, self.strategies)
        tables = [
            [*range(self.strategies)] * rounds + [*extra]
            for extra in itertools.combinations(range(self.strategies), spare)
        ]
        return np.array(sorted({order for table in tables for order in itertools.permutations(table)}))

    @property
    def games_per_deal(self) -> int:
        return len(self.seatings)

    @property
    def games_per_block(self) -> int:
        rotates = self.characters and not self.fixed_characters
        return self.games_per_deal * (math.perm(len(self.characters), self.players) if rotates else 1)

    def deal_ids(self, game_ids: Ids) -> Ids:
        return game_ids // self.games_per_deal

    def strategies_of(self, game_ids: Ids) -> Ids:
        return self.seatings.take(game_ids % self.games_per_deal, axis=0)

    @property
    def _orders(self) -> int:
        """In how many orders the other characters can follow the one in the first seat."""
        rotates = self.characters and not self.fixed_characters
        return math.perm(len(self.characters) - 1, self.players - 1) if rotates else 1

    @property
    def fair_treatment(self) -> int:
        """Seats treated in turn already meet every cast, unless they come round in step with its orders."""
        return IN_TURN if math.gcd(self._orders, self.players) == 1 else CROSSED

    def treated_seats(self, game_ids: Ids, treats: int) -> Ids:
        """The seat that a ban or a grant falls on. It stays put while the characters take their turns in it."""
        turn = self.deal_ids(game_ids) // max(len(self.characters), 1)
        return (turn % self._orders + turn // self._orders if treats == CROSSED else turn) % self.players

    def characters_of(self, game_ids: Ids) -> Ids:
        """Each run of as many deals as there are characters puts each once in each seat, so a part block is even."""
        pool, count = np.array(self.characters), len(self.characters)
        if not count:
            return np.full((len(game_ids), self.players), NONE)
        if self.fixed_characters:
            return np.tile(pool[: self.players], (len(game_ids), 1))
        rest, turn = np.divmod(self.deal_ids(game_ids), count)
        chosen = np.zeros((len(game_ids), self.players), np.int64)
        for seat in range(1, self.players):
            rest, pick = np.divmod(rest, count - seat)
            for earlier in np.sort(chosen[:, :seat]).T:
                pick += pick >= earlier
            chosen[:, seat] = pick
        return pool[(chosen + turn[:, None]) % count]
