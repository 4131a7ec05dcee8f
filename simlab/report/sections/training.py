"""What a training gained, in words and as its learning curve."""

from collections.abc import Iterator, Sequence
from typing import Any

from simlab.analysis.findings import Finding
from simlab.report import charts, words
from simlab.report.blocks import Chart


def gains(findings: Sequence[Finding]) -> Iterator[str]:
    for each in findings:
        yield f"  {words.mode(each['players']).capitalize()}: {words.shift(each)} points of win rate"


def learning_curve(title: str, players: int, curve: Sequence[float], games: int) -> Chart:
    """`curve` is the lead of the policy over the one that it started from, after equal shares of the training."""

    def draw(axes: Any) -> None:
        played = [games * stage / len(curve) for stage in range(1, len(curve) + 1)]
        axes.plot(played, curve, marker="o", color=charts.colour(0))
        axes.axhline(0, color=charts.INK, linewidth=1, linestyle="--")
        axes.set_xlim(left=0)
        axes.xaxis.set_major_formatter("{x:,.0f}")
        axes.set_xlabel("Games of training")
        axes.set_ylabel("Victory points ahead")

    heading = f"{title}, {words.mode(players)}: how the bots gained on their start"
    return Chart(heading, "A line of the gain in victory points against games of training.", draw)
