"""A position in words: the kit's, and then the boards and what the cards say."""

from collections.abc import Iterator
from typing import Any

from simlab import kit
from simlab.games.nova_roma.schema import SIDE
from simlab.games.nova_roma.words import ZONES

WIDTH = 12


def position_text(setup: kit.Setup, state: Any) -> str:
    return "\n".join(describe_position(state, setup, kit.NONE))


def describe_position(state: Any, setup: kit.Setup, seat: int) -> Iterator[str]:
    game = setup.game.rulebook.wording.view(setup, state)
    yield from setup.game.rulebook.wording.describe_position(state, setup, seat)
    if game.players == 2:
        yield f"The neutral colour: on space {game.settings.two_players.neutral_space} of each track"
    for each, house in enumerate(game.house):
        notes = {" (Artisan)": house.estate.posted, " (spent)": house.estate.spent}
        plots = (
            f"{plot} {house.estate.tile[plot] or 'bare'}{''.join(note for note in notes if plot in notes[note])}"
            for plot in game.plots
            if house.estate.tile[plot] or plot in house.estate.posted
        )
        yield f"Seat {each + 1}'s Estate: {', '.join(plots) or 'empty'}"
    yield from (line.rstrip() for line in (*_city(game), *_forum(game)))
    if seat != kit.NONE and not game.over:
        cards = {*game.house[seat].followers, *game.hand[seat], *game.packet[seat], *game.follower_offer}
        yield "Your Followers, and those on offer:"
        yield from sorted(f"  {card}: {setup.config.tables['followers'][card].effect}" for card in cards)
        yield "Your open goals:"
        for strip in filter(None, game.house[seat].strips):
            yield from (f"  {at}: {getattr(strip, at.split()[1])}" for at in strip.places - game.house[seat].claimed)


def _city(game: Any) -> Iterator[str]:
    marks = {cell: zone.lower() for zone in ZONES for cell in game.squares[zone]} | dict.fromkeys(
        game.reward_sites, "*"
    )
    marks |= {cell: str(game.city[cell] + 1) if game.city[cell] < game.players else "#" for cell in game.city.filled}
    columns = range(1 + max(cell.column for cell in marks))
    yield "The city (a letter is a free square of that zone, * a reward site, a number a seat's block, # another):"
    yield "     " + " ".join(chr(ord("a") + column) for column in columns)
    for row in range(1 + max(cell.row for cell in marks)):
        yield f"  {row + 1:2} " + " ".join(marks.get(game.city.at(column, row), " ") for column in columns)
    tokens = zip(game.reward_sites, game.site_tokens, strict=True)
    rewards = (f"{site!r} {game.config.tables['tokens'][token].reward}" for site, token in tokens)
    yield f"Reward tokens: {'; '.join(rewards) or 'none'}"


def _forum(game: Any) -> Iterator[str]:
    forum, names = game.forum, [action.title() for action in game.forum.actions]
    marks = dict.fromkeys(forum.free, ".") | dict.fromkeys(forum.emperor, "E")
    marks |= {spot: str(seat + 1) for seat in game.seats for spot in forum.patricians[seat]}
    yield "The Forum (a number is a seat's Patrician, E the Emperor, # another piece):"
    yield " " * (WIDTH + 2) + "".join(f"{'abcd'[at]} {names[SIDE + at]}".ljust(WIDTH) for at in range(SIDE))
    for row in range(SIDE):
        cells = (marks.get(row * SIDE + column, "#").ljust(WIDTH) for column in range(SIDE))
        yield f"  {row + 1} {names[row]}".ljust(WIDTH + 2) + "".join(cells)
