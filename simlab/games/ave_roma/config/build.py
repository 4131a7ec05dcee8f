"""From a config to the components record, checking that its tables fit each other."""

from typing import Any

from simlab.games.ave_roma import names as n
from simlab.games.ave_roma import state
from simlab.games.ave_roma.config import vocabulary
from simlab.games.ave_roma.state import Components
from simlab.kit import Config, blank, copy_settings, mask_of, plain, store_effect

FEW_PLAYERS = 3
SMALLEST_DECK = state.ROW_SLOTS + 1


def build(config: Config, players: int, level: Any) -> Components:
    components = blank(state.COMPONENTS)
    _copy_settings(components, config)
    _build_tracks(components, config, players)
    _build_training(components, config)
    _build_colosseum(components, config)
    _build_decks(components, config, players)
    _build_sets(components, config)
    _build_patrons(components, config)
    _build_areas(components, config)
    for index, row in enumerate(config.tables["boards"]):
        components.price[index] = [getattr(row, name) for name in n.RESOURCE_NAMES]
    return components


def _copy_settings(components: Components, config: Config) -> None:
    settings = config.settings
    copy_settings(components, settings, settings.limits, settings.actions, settings.scoring)
    copy_settings(components, settings.extras, settings.rulings)
    for name, value in settings.start:
        components[f"start_{name}"] = value
    components.fee = (settings.extras if settings.advanced else settings.actions).area_fee
    for name, limit in (("resources", "resource_limit"), ("surplus", "surplus_limit")):
        if components[f"start_{name}"] > components[limit]:
            raise config.problem(f"start.{name}", f"A board cannot store that many. Lower it, or raise limits.{limit}.")


def _build_tracks(components: Components, config: Config, players: int) -> None:
    scoring, few = config.settings.scoring, players <= FEW_PLAYERS
    areas = scoring.areas_few if few else scoring.areas_many
    components.top_level, components.top_influence = len(scoring.political) - 1, len(areas) - 1
    components.level_points[: len(scoring.political)] = scoring.political
    components.area_points[: len(areas)] = areas
    components.top_cube = min(scoring.top_cube, components.top_influence)
    components.lead_points = scoring.lead_few if few else scoring.lead_many


def _build_training(components: Components, config: Config) -> None:
    training, values = config.settings.training, range(state.WORKERS + 1)
    if len(training.reach) != len(training.price):
        raise config.problem("training.price", "Give one price for each slot in training.reach.")
    components.training_slots = len(training.reach)
    components.training_price[: len(training.price)] = training.price
    for slot, reach in enumerate(training.reach):
        for value in values[1:]:
            components.reach[slot, value] = mask_of(other and abs(other - value) <= reach for other in values)


def _build_colosseum(components: Components, config: Config) -> None:
    rows = sorted(config.tables["colosseum"], key=lambda row: row.number)
    components.spaces, components.honours = len(rows), mask_of(row.honour for row in rows)
    for at, row in enumerate(rows):
        components.toll[at] = vocabulary.parse_toll(row.toll)
        ahead = enumerate(rows[at + 1 :] + rows[: at + 1], 1)
        components.to_honour[at] = next((steps for steps, space in ahead if space.honour), 0)


def _build_decks(components: Components, config: Config, players: int) -> None:
    decks = config.settings.decks
    if 0 < decks.most < SMALLEST_DECK:
        raise config.problem("decks.most", f"A deck needs {SMALLEST_DECK} cards or more. Write 0 to cut none.")
    components.deck_size = decks.most or state.MAX_CARDS
    sizes = []
    for deck, table in enumerate(n.TABLES):
        rows = config.tables[table]
        components.in_deck[deck] = used = mask_of(decks.all_cards or row.players <= players for row in rows)
        sizes.append(min(used.bit_count(), int(components.deck_size)))
        if sizes[-1] < SMALLEST_DECK:
            raise config.problem(table, f"{players} players need {SMALLEST_DECK} cards here. Add some for that count.")
        for at, symbol in enumerate(n.SYMBOLS):
            components.with_symbol[at, deck] = mask_of(row.symbol == symbol for row in rows)
        for card, row in zip(components.card[deck], rows, strict=False):
            card["symbol"] = n.SYMBOLS.index(row.symbol)
            card["cost"] = vocabulary.parse_cost(getattr(row, "cost", ""))
    components.first_deck = max(min(sizes) - state.ROW_SLOTS, 1)


def _build_sets(components: Components, config: Config) -> None:
    for deck, most in ((n.BUILDING, 2), (n.WAR, state.MAX_SET)):
        rows = config.tables[n.TABLES[deck]]
        components.with_points[deck] = mask_of(row.points for row in rows)
        components.with_influence[deck] = mask_of(row.influence for row in rows)
        for card, row in zip(components.card[deck], rows, strict=False):
            fellows = mask_of(other is row or (row.set and plain(other.set) == plain(row.set)) for other in rows)
            if fellows.bit_count() > most:
                key = config.key(n.TABLES[deck], row, "set")
                raise config.problem(key, f"A set may have {most} cards at most. Give some of them another set.")
            card["points"], card["influence"], card["fellows"] = row.points, row.influence, fellows
            store_effect(card["reward"], vocabulary.REWARD.parse(getattr(row, "pair_reward", "")))
    for row in config.tables["war_sets"]:
        store_effect(components.war_reward[row.cards], vocabulary.REWARD.parse(row.reward))


def _build_patrons(components: Components, config: Config) -> None:
    repeats = 0
    for index, row in enumerate(config.tables["patrons"]):
        card, bonus = components.card[n.PATRON, index], vocabulary.parse_end_bonus(row.end_bonus)
        modifier = vocabulary.parse_modifier(row.modifier)
        card["price"] = vocabulary.parse_price(row.influence_price)
        store_effect(card["reward"], modifier)
        store_effect(card["end_bonus"], bonus)
        repeats += sum(clause.amount for clause in bonus if clause.reward == n.REPEATED_BONUS)
        if repeats > state.MAX_REPEATS:
            key = config.key("patrons", row, "end_bonus")
            raise config.problem(key, f"The patrons may have {state.MAX_REPEATS} repeats in all. Remove some.")
        for clause in modifier:
            for location in range(n.BOARD_LOCATIONS):
                if clause.triggers >> location & 1:
                    components.patrons_at[location] |= 1 << index
                    components.perk[index, location, clause.reward] += min(clause.amount, clause.most)
    for location in (n.AEDILIS, n.MERCATOR, n.PROPRAETOR):
        components.early_at[location] = mask_of(
            components.perk[:, location, [n.AREA_RESOURCE, n.PAID_INFLUENCE]].any(1)
        )
        components.early_patrons |= components.early_at[location]


def _build_areas(components: Components, config: Config) -> None:
    for card, row in zip(components.card[n.AREA], config.tables["areas"], strict=False):
        card["halves"] = [vocabulary.parse_cost(",".join(half)) for half in (row.top, row.bottom)]
        card["shown"] = mask_of(name in row.top + row.bottom for name in n.RESOURCE_NAMES)
        card["fragment"] = n.COLOURS.index(row.fragment)
