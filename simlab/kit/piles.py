"""Cards in no order, as a mask or as a `PILE` of counts. Drawn from at random, they have no order to hide."""

from simlab.engine.kernels import bits_of, draw, draw_bit, kernel
from simlab.engine.records import Chance
from simlab.kit.records import Pile


@kernel
def draw_from(chance: Chance, source: int, deck: int) -> tuple[int, int]:
    """A card of a mask that is not empty, and the mask without it."""
    card = draw_bit(chance, source, deck)
    return card, deck & ~(1 << card)


@kernel
def add(pile: Pile, card: int, copies: int = 1) -> None:
    pile.count[card] += copies
    pile.cards += copies
    pile.present |= 1 << card


@kernel
def remove(pile: Pile, card: int) -> None:
    pile.count[card] -= 1
    pile.cards -= 1
    pile.present &= ~((pile.count[card] == 0) << card)


@kernel
def add_all(pile: Pile, source: Pile) -> None:
    for card in bits_of(source.present):
        add(pile, card, source.count[card])


@kernel
def clear(pile: Pile) -> None:
    for card in bits_of(pile.present):
        pile.count[card] = 0
    pile.present = pile.cards = 0


@kernel
def random_card(pile: Pile, chance: Chance, source: int) -> int:
    skip = draw(chance, source, pile.cards)
    for card in bits_of(pile.present):
        skip -= pile.count[card]
        if skip < 0:
            return card
    raise ValueError("There is no card to draw.")


@kernel
def take_random(pile: Pile, chance: Chance, source: int) -> int:
    card = random_card(pile, chance, source)
    remove(pile, card)
    return card
