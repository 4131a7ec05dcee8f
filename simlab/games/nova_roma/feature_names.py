"""The names of the features, as the files of weights spell them."""

from typing import Annotated, Any

from simlab.kit import feature_record

FEATURES = feature_record(
    # Points as they stand.
    *("sailing", "contracts", "zones", "racing", "animals", "mosaic", "follower_points", "leftovers", "rival_zones"),
    # Stock, fading over the last turns. The first of a kind count again.
    *("wheat", "materials", "wine", "horses", "first_goods", "second_goods", "coins", "first_coins"),
    *("influence", "first_influence", "artisans", "first_artisan", "idle_artisans"),
    # Prospects.
    *("ship_nearness", "building_nearness", "voyage", "blocks", "token_shares", "first_player"),
    *("race_steps", "race_focus", "tracks_led", "favoured_lead", "favoured_gap", "upcoming_lead"),
    *("goal_nearness", "line_nearness", "goals_met", "tokens", "has_token"),
    *("hand_cards", "best_in_hand", "follower_income", "follower_promise", "exhausted_followers"),
    *("tile_income", "single_uses", "animal_tiles", "open_lines", "rival_open_lines"),
    # The rest of this turn.
    *("turn_to_come", "coming_coins", "coming_market", "coming_goods", "coming_influence", "coming_tile"),
    *("coming_cards", "coming_play", "coming_steps", "coming_placements", "coming_hires", "coming_followers"),
    *("coming_petition", "coming_petition_power", "coming_petition_contract", "coming_conversion"),
    *("coming_shipment", "coming_sails", "coming_building", "coming_points", "coming_blocks", "coming_zones"),
    *("goods_to_find", "contract_in_doubt"),
)
Features = Annotated[Any, FEATURES]
