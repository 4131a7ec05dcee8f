"""What replays call Roma's cards."""

from simlab.kit import NONE, Setup


def card_name(setup: Setup, card: int) -> str:
    if card == NONE:
        return "-"
    name: str = setup.config.tables["cards"][card].name
    return name.replace("_", " ").title() if name.islower() else name
