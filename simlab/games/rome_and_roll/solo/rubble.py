"""Seneca's Rubble, which the player draws for him."""

from simlab.games.rome_and_roll import city
from simlab.games.rome_and_roll import names as n
from simlab.games.rome_and_roll.production import wake_neighbours
from simlab.games.rome_and_roll.state import Components, Outline, State
from simlab.games.rome_and_roll.tasks import pop, top
from simlab.kit import NONE, Board, Moves, as_board, bits_of, kernel, load_board, offer


@kernel
def largest_piece(state: State, components: Components, card: int) -> int:
    """How many squares of the card's shape must be left out for it to fit on its hill, or NONE if the hill is full."""
    pieces = components.seneca[card].pieces
    for missing in range(len(pieces)):
        if city.has_site(components, pieces[missing], load_board(state.built), load_board(components.land)):
            return missing
    return NONE


@kernel
def _sites(outline: Outline, built: Board, one: Board, another: Board) -> Board:
    return city.sites(outline, built, one) & city.covering(outline, another)


@kernel
def offer_rubble(state: State, components: Components, moves: Moves) -> None:
    """As many squares as fit; then touching the player's buildings if it can; then touching the Forum if it can."""
    card, built, anywhere = top(state).subject, load_board(state.built), ~as_board(0)
    outlines = components.seneca[card].pieces[largest_piece(state, components, card)]
    by_own = city.beside(components, city.squares_of(state, components, state.sheet[0].buildings))
    by_forum = city.beside(components, city.squares_of(state, components, 1 << n.FORUM))
    for relaxed in range(4):
        one, another = anywhere if relaxed & 2 else by_own, anywhere if relaxed & 1 else by_forum
        for outline in range(outlines.first, outlines.stop):
            for anchor in bits_of(_sites(components.outline[outline], built, one, another)):
                offer(moves, n.PLACE_RUBBLE, outline, anchor)
        if moves.count:
            return


@kernel
def place_rubble(state: State, components: Components, outline: int, anchor: int) -> None:
    pop(state)
    area = city.draw_building(state, components, outline, anchor, NONE, n.SENECA)
    state.rubble |= 1 << area
    wake_neighbours(state, components, area)
