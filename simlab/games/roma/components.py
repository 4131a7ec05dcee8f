"""From Roma's config to its components, and to the cards and dice that the reports speak of."""

from typing import Any

from simlab.games.roma.limits import check_limits
from simlab.games.roma.names import KINDS, POWERS, USES
from simlab.games.roma.state import COMPONENTS, FIRST_BATTLE_FACE, SEATS, Components
from simlab.kit import UNMODELLED, Card, Config, Dice, Die, Face, blank, copy_settings, plain, suggest


def build(config: Config, players: int, level: None) -> Components:
    settings, components = config.settings, blank(COMPONENTS)
    _check_deal(config)
    _build_cards(config, components)
    check_limits(config, components.card["power"][: components.cards].tolist())
    start, rulings = settings.start, settings.rulings
    components.discs, components.all_discs = settings.dice.sides, (1 << settings.dice.sides) - 1
    components.dice, components.battle_sides = settings.dice.count, settings.dice.battle_sides
    components.start_points, components.start_money = start.points, start.money
    copy_settings(components, settings, start)
    copy_settings(components.amounts, settings.amounts)
    copy_settings(components.rulings, rulings)
    components.rulings["mercatus_robs"] = rulings.mercatus_source == "opponent"
    return components


def _check_deal(config: Config) -> None:
    start, discs = config.settings.start, config.settings.dice.sides
    if start.dealt > discs:
        raise config.problem("start.dealt", f"Each card dealt needs a disc. Deal at most {discs}, or raise dice.sides.")
    if start.passed >= start.dealt:
        raise config.problem("start.passed", f"A seat keeps a card at least. Pass fewer than the {start.dealt} dealt.")
    if (deck := sum(row.copies for row in config.tables["cards"])) < SEATS * start.dealt:
        raise config.problem("cards", f"The deal takes {SEATS * start.dealt} cards and there are {deck}. Add copies.")


def _build_cards(config: Config, components: Components) -> None:
    rows = config.tables["cards"]
    for card, row in enumerate(rows):
        kind, power = KINDS.index(row.kind), _power(config, row)
        components.card[card] = (kind, power, row.copies, row.cost, row.defence)
        components.cards_of_kind[kind] |= 1 << card
        components.cards_with[power] |= 1 << card
    components.cards = len(rows)


def _power(config: Config, row: Any) -> int:
    power = "blank" if row.power.casefold().startswith(UNMODELLED) else row.power or row.name
    if plain(power) not in POWERS:
        remedy = "" if row.power else "Give a new or renamed card a printed card's power, in a column called power. "
        message = f"There is no power {power!r}. {remedy}{suggest(power, POWERS)}"
        raise config.problem(config.key("cards", row, "power"), message)
    return POWERS.index(plain(power))


def cards(config: Config) -> list[Card]:
    return [Card(number, row.name, row.kind) for number, row in enumerate(config.tables["cards"]) if row.copies]


def dice(config: Config, players: int) -> Dice:
    given = config.settings.dice
    both = (
        Die("action", given.count, _faces(0, given.sides)),
        Die("battle", 0, _faces(FIRST_BATTLE_FACE, given.battle_sides)),
    )
    return Dice(both, uses=USES, odds=_odds(config))


def _faces(first: int, sides: int) -> tuple[Face, ...]:
    return tuple(Face(first + face, str(face + 1), ()) for face in range(sides))


def _odds(config: Config) -> dict[str, dict[str, float]]:
    given, amounts = config.settings.dice, config.settings.amounts
    defences = range(1, max(given.battle_sides + 1, *(row.defence for row in config.tables["cards"])) + 1)

    def by_defence(bonus: int) -> dict[str, float]:
        rolls = range(1, given.battle_sides + 1)
        return {f"defence {each}": sum(roll + bonus >= each for roll in rolls) / len(rolls) for each in defences}

    return {
        "Winning a battle": by_defence(0),
        "Winning a battle against a Turris": by_defence(-amounts.turris),
        "Winning a battle after an Essedum": by_defence(amounts.essedum),
        "One roll of the action dice": {
            "a given disc comes up": 1 - (1 - 1 / given.sides) ** given.count,
            "all dice are alike": given.sides ** (1.0 - given.count),
        },
    }
