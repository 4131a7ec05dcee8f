"""Who hears how a run is going."""


class Watcher:
    """Hears of progress, and by default keeps it to itself."""

    def say(self, message: str) -> None:
        pass

    def compiling(self, title: str | None) -> None:
        """None when it is done."""

    def training(self, done: float) -> None:
        """The share of a training that is done."""

    def expect(self, games: int, work: float | None = None) -> None:
        """This many more games are going to be played. `work` is their cost in all, where some are slower."""

    def played(self, games: int, cost: float = 1.0) -> None:
        """Called from worker threads."""
