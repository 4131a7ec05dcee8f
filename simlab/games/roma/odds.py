"""The dice that the report speaks of, and the exact chances that it prints."""

from simlab.games.roma.table import DIE_USES
from simlab.kit import MOST_SIDES, Config, Dice, Die, Face


def dice(config: Config, players: int) -> Dice:
    given, amounts = config.settings.dice, config.settings.amounts
    defences = range(1, max(given.battle_sides + 1, *(row.defence for row in config.tables["cards"])) + 1)

    def faces(first: int, sides: int) -> tuple[Face, ...]:
        return tuple(Face(first + face, str(face + 1), ()) for face in range(sides))

    def by_defence(bonus: int) -> dict[str, float]:
        rolls = range(1, given.battle_sides + 1)
        return {f"defence {each}": sum(roll + bonus >= each for roll in rolls) / len(rolls) for each in defences}

    odds = {
        "Winning a battle": by_defence(0),
        "Winning a battle against a Turris": by_defence(-amounts.turris),
        "Winning a battle after an Essedum": by_defence(amounts.essedum),
        "One roll of the action dice": {
            "a given disc comes up": 1 - (1 - 1 / given.sides) ** given.count,
            "all dice are alike": given.sides ** (1.0 - given.count),
        },
    }
    both = Die("action", given.count, faces(0, given.sides)), Die("battle", 0, faces(MOST_SIDES, given.battle_sides))
    return Dice(both, uses=(*DIE_USES, "battle won", "battle lost"), odds=odds)
