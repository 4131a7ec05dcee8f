"""The numbers of the moves in games that simlab 0.2.0 saved: a kind, and then its arguments, mostly from 0."""

from typing import Any

from simlab.games.ave_roma.words import GAINS, LOCATIONS

_KINDS = (
    *("send", "pass", "turn_to_training", "put_bonus_first", "train", "place_shadow", "turn_spare", "pay use_discount"),
    *("choose_resource", "keep_passive displace", "activate", "put_influence waste_influence", "take_half", "pick"),
    *("play_building play_war", "use_influence", "sell", "buy", "stop_trading", "take_the_main_action"),
    *("take_free_step", "raise_the_brown_cube", "buy_influence", "end_the_action"),
    *("spend_building spend_war spend_patron spend_area", "cash_in", "reveal", "end_the_action_phase", "pick_up"),
    *("recruit", "lower_markers", "repeat", "score_the_patrons"),
)
_WORDS = {word: number for words in (GAINS, LOCATIONS, ("upper", "lower")) for number, word in enumerate(words)}
_EACH_TRAINING_SLOT = 8


def earlier_move(game: Any, kind: str, *arguments: Any) -> tuple[int, ...]:
    number = next(number for number, kinds in enumerate(_KINDS) if kind in kinds.split())
    parts = [_WORDS[each] if isinstance(each, str) else int(each) for each in arguments]
    match kind, parts:
        case "send", [location, value, trained_in, slot]:
            parts = [location, value + _EACH_TRAINING_SLOT * trained_in, max(slot - 1, 0)]
        case "train" | "put_influence", [place, amount]:
            parts = [place - 1, amount]
        case "use_discount", [unit]:
            parts = [unit, _WORDS["denarii"]]
        case "recruit", [_, value]:
            parts = [value]
        case _, [card] if kind == "displace" or kind.startswith(("play_", "spend_")):
            parts = [_KINDS[number].split().index(kind), card]
    return number, *parts
