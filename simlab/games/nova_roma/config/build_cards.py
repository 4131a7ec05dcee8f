"""The Followers, contracts, Estate and Mosaic in the components."""

from typing import Any, get_args

from simlab.games.nova_roma import names as n
from simlab.games.nova_roma.config import declare, vocabulary
from simlab.games.nova_roma.config.schema import MosaicPart
from simlab.games.nova_roma.state import FIRST_TILE, LANE, MAX_DECK, STRIPS, Components
from simlab.kit import ALWAYS, NONE, Clause, Config, packed, store_effect

MOST_FORESEEN = 5
"""Of one thing from one card, when asking whether a contract could be paid. It keeps a purse's lanes apart."""


def _sure_gains(clauses: list[Clause]) -> tuple[int, int]:
    """The purse, and the Goods of any kind, that clauses give whatever the position."""
    amounts = [0] * (n.ANY_GOOD + 1)
    for clause in clauses:
        if clause.test == ALWAYS and clause.reward <= n.ANY_GOOD:
            amounts[clause.reward] = min(amounts[clause.reward] + min(clause.amount, clause.most), MOST_FORESEEN)
    return packed(amounts[: n.ARTISAN + 1], LANE), amounts[n.ANY_GOOD]


def _follower(follower: Any, row: Any) -> None:
    clauses = vocabulary.parse_follower(row.effect)
    store_effect(follower.effect, clauses)
    follower.once = row.once_per_round
    for clause in clauses:
        follower.triggers |= clause.triggers
        if clause.reward != n.POWER:
            follower[{n.WAIVER: "waives", n.PLACEMENT: "places"}.get(clause.reward, "gives")] |= clause.triggers
    for action in range(n.ACTION_KINDS):
        answers = [clause for clause in clauses if clause.triggers >> action & 1]
        follower.purse[action], follower.wild[action] = _sure_gains(answers)
        follower.boost[action] = min(sum(each.amount for each in answers if each.reward == n.POWER), MOST_FORESEEN)


def add_followers(config: Config, components: Components, players: int) -> None:
    rows, settings = config.tables["followers"], config.settings
    dealt = settings.draft.cards if settings.draft.followers else settings.start.hand
    if settings.draft.followers and dealt < settings.start.hand:
        raise config.problem("draft.cards", f"Draft at least the {settings.start.hand} cards of start.hand.")
    if len(rows) <= (needed := settings.actions.follower_offer + players * dealt):
        raise config.problem("followers", f"Setup takes {needed} cards, and the deck needs one more. Add Followers.")
    components.followers = len(rows)
    for follower, row in zip(components.follower, rows, strict=False):
        _follower(follower, row)


def add_contracts(config: Config, components: Components) -> None:
    cap = config.settings.limits.goods
    for action, table in ((n.SAIL, "shipping"), (n.BUILD, "buildings")):
        components.deck[action] = (1 << len(config.tables[table])) - 1
        for number, row in enumerate(config.tables[table]):
            bill = vocabulary.parse_bill(row.cost)
            if max(bill[: n.GOOD_KINDS]) > cap:
                message = f"Nobody can hold more than {cap} of a Good. Lower the cost or raise limits.goods."
                raise config.problem(config.key(table, row, "cost"), message)
            components.bill[action, number] = packed(bill, LANE)
    components.contract_points[: len(config.tables["buildings"])] = [row.points for row in config.tables["buildings"]]


def add_tiles(config: Config, components: Components) -> None:
    rows = declare.copies(config, "tiles")
    if len(rows) > MAX_DECK:
        raise config.problem("tiles", f"The copies add up to {len(rows)}. Keep them to {MAX_DECK}.")
    for number, row in enumerate(rows):
        tile = components.tile[number]
        clauses = vocabulary.REWARD.parse(row.effect)
        cost = vocabulary.parse_price(row.cost)
        components.deck[n.BASIC_OFFER if row.stack == "basic" else n.SPECIAL_OFFER] |= 1 << number
        store_effect(tile.effect, clauses)
        tile.card, tile.cost, tile.animals = FIRST_TILE + config.tables["tiles"].index(row), cost, row.animals
        tile.once, tile.optional = row.single_use, row.single_use or any(cost)
        tile.purse, tile.wild = _sure_gains(clauses)


def add_estate(config: Config, components: Components) -> None:
    estate, sets = config.settings.estate, config.settings.scoring.animals
    height, width = len(estate.rows), len(estate.columns)
    components.estate_rows, components.estate_columns = height, width
    components.estate_cells = (1 << height * width) - 1
    for cell in range(height * width):
        row, column = divmod(cell, width)
        components.cell_good[cell] = n.GOODS.index(estate.rows[row]), n.GOODS.index(estate.columns[column])
        components.cell_line[cell] = (
            (1 << width) - 1 << row * width,
            sum(1 << r * width + column for r in range(height)),
        )
    for kind, prices in ((n.BASIC_OFFER, estate.basic_prices), (n.SPECIAL_OFFER, [estate.special_price])):
        components.offer_size[kind] = len(prices)
        components.tile_price[kind, : len(prices)] = [
            NONE if word == "free" else n.STOCK.index(word) for word in prices
        ]
    best = components.animal_points
    for animals in range(1, len(best)):
        best[animals] = max(best[animals - size] + points for size, points in enumerate(sets[:animals], 1))


def add_mosaic(config: Config, components: Components, players: int) -> None:
    for number, row in enumerate(config.tables["strips"]):
        components.strips_of[n.COLOURS.index(row.colour)] |= 1 << number
        for column, text in enumerate((row.left, row.middle, row.right)):
            components.goal[number, column] = tuple(vocabulary.parse_goal(text))
    for colour, strips in zip(n.COLOURS, components.strips_of, strict=True):
        if int(strips).bit_count() < players:
            raise config.problem("strips", f"{players} players need {players} {colour} strips. Add some.")
    for row in config.tables["mosaic"]:
        part, clauses = get_args(MosaicPart).index(row.name), vocabulary.REWARD.parse(row.reward)
        if part < STRIPS:
            components.goal_points[part] = row.points
            store_effect(components.goal_reward[part], clauses)
        else:
            components.line_points[part - STRIPS] = row.points
            store_effect(components.line_reward[part - STRIPS], clauses)
