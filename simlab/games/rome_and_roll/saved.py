"""The numbers of the moves in games that simlab 0.2.0 saved: a kind, and then up to three numbers."""

from typing import Any

from simlab.games.rome_and_roll.schema import MAX_FACES, MAX_REGIONS
from simlab.games.rome_and_roll.vocabulary import COLOURS, GODS, GOODS, RESOURCES
from simlab.kit.pieces.shapes import SITE_SHIFT

_KINDS = (
    *("construct", "raise_legions", "conquer", "expand", "tax", "trade trade_more", "roll_dice", "draft", "play_die"),
    *("end_the_turn", "end_the_round", "decline", "settle", "draw", "walk", "muster", "seize", "build_road"),
    *("invoke_saturn build_second", "lift", "bribe", "store", "give_up", "run", "steal", "claim", "make_park"),
    *("seneca_drafts", "seneca_acts", "seneca_renovates", "draw_rubble"),
)
_SENATOR, _FISH_STEP = 1 << len(GODS), 8


def earlier_move(game: Any, kind: str, *arguments: Any) -> tuple[int, ...]:
    def aids(senator: bool, favour: str = "none") -> int:
        return _SENATOR * senator + (1 << GODS.index(favour) if favour in GODS else 0)

    def die(face: Any) -> int:
        return int(COLOURS.index(face.colour) * MAX_FACES + face - game.faces_of[face.colour].first)

    def site(at: int) -> tuple[int, int]:
        return _outline(game, at >> SITE_SHIFT), at % (1 << SITE_SHIFT)

    slot, good, sheet = list(game.dealt).index, GOODS.index, game.own
    numbers: dict[str, Any] = {
        "construct": lambda blueprint, waived, fish, *helpers: (
            slot(blueprint),
            (*RESOURCES, "nothing").index(waived) + _FISH_STEP * fish,
            aids(*helpers),
        ),
        "raise_legions expand": lambda *helpers: (0, 0, aids(*helpers)),
        "tax": lambda region, *helpers: (region or MAX_REGIONS, 0, aids(*helpers)),
        "trade trade_more": lambda sold, jewellery, *helpers: (good(sold), jewellery, aids(*helpers or [False])),
        "draft": lambda face, _: [die(face)],
        "play_die": lambda rolled, face, by: (
            sheet.dice.index(rolled),
            die(face),
            (by != "nobody") + (by == "Minerva"),
        ),
        "settle seize": lambda at, mars=False: (at + 1, 0, aids(False, "mars" * mars)),
        "draw draw_rubble": site,
        "walk build_road make_park seneca_renovates muster run": lambda *things: things[-1:],
        "invoke_saturn build_second": lambda blueprint: [slot(blueprint)],
        "lift store give_up steal": lambda *things: (good(things[-1]), *things[:-1]),
        "bribe": lambda advisor, bribe: (good(bribe), list(game.advisors_of[advisor.character]).index(advisor)),
        "claim": lambda god: [aids(False, god)],
    }
    number = next(number for number, kinds in enumerate(_KINDS) if kind in kinds.split())
    return number, *next((given(*arguments) for kinds, given in numbers.items() if kind in kinds.split()), ())


def _outline(game: Any, outline: int) -> int:
    """They were counted from the Forum: each Blueprint's own and then Juno's, and then those of the Rubble."""
    juno, blueprints = game.settings.gods.juno_shape, game.blueprints
    shapes = [(each, shape) for each in blueprints for shape in (each.shape, juno)]
    shapes += [(None, shape) for card in game.seneca for shape in card.pieces]
    outlines = [(whose, at) for whose, shape in shapes for at in range(shape.first, shape.stop)]
    return 1 + outlines.index((game.die.blueprint or None, outline))
