"""Every import that the manual of simlab 0.1.0 offered. One goes only with an upgrade step in the changelog."""

from importlib import import_module

import pytest

RELEASED = {
    "simlab": "run open_run check Run Finding BadInput Failure __version__",
    "simlab.kit": "CAPPED DEALT F64 FLAG I16 I32 I64 NONE OFFERED OVER ROLLED TAKEN USED Card Chance Config Dice Die "
    "Face Field Game Level Model Moves Option Row Schema Scores Setup Source Table array bits_of blank count_bits draw "
    "draw_bit feature_record kernel log_record offer record state_record unpack",
    "simlab.engine.kernels": "Board array_type as_board bits_of count_bits draw draw_bit kernel load_board lowest_bit "
    "offer offer_if pack store_board unpack",
    "simlab.engine.records": "AnyBot AnyComponents AnyState BOARD I8 I64 Moves bot_record",
    "simlab.engine.batch": "Choices Decision Move",
    "simlab.engine.game": "Game",
    "simlab.engine.strategy": "Strategy",
    "simlab.config.effects": "Vocabulary",
} | {
    f"simlab.games.{game}.state": "State Components"
    for game in ("ave_roma", "minerva", "nova_roma", "pig", "roma", "rome_and_roll")
}


@pytest.mark.parametrize("path", RELEASED)
def test_a_released_import_works(path):
    assert [name for name in RELEASED[path].split() if not hasattr(import_module(path), name)] == []
