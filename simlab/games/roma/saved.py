"""The numbers of the moves in games that simlab 0.2.0 saved: a kind, and then cards, and discs and faces from 0."""

from typing import Any

_KINDS = (
    *("pass_card", "lay_face_down lay_free lay_again", "pay_for_empty_discs", "roll_dice roll_again", "keep_the_roll"),
    *("lay", "take_money", "take_cards", "activate aim use_forum use_consul use_mercator", "draw"),
    *("keep take_from_the_deck take_back", "add_a_die", "add_no_die lay_no_more", "fight", "end_the_turn"),
)
_ACTIVATE, _PAIR = 8, 16


def earlier_move(game: Any, kind: str, *arguments: Any) -> tuple[int, ...]:
    number = next(number for number, kinds in enumerate(_KINDS) if kind in kinds.split())
    if number == _ACTIVATE:
        disc, card, first, second, *_ = *arguments, 0, 0
        return number, disc - 1, card, first - (kind == "aim") + _PAIR * second
    return number, *(each if hasattr(each, "name") else each - 1 for each in arguments if kind not in ("draw", "fight"))
