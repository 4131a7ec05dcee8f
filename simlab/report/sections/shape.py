"""Scores, length and endings, and the result of a solo run."""

from collections.abc import Iterator
from dataclasses import replace

from simlab.analysis.findings import Finding, about
from simlab.analysis.panel import PANEL
from simlab.analysis.result import Result
from simlab.report import charts, commands, words
from simlab.report.blocks import Chart, DataTable, Section, Sentence
from simlab.report.sections.balance import split

ON_TARGET = {"fair": "on target", "high": "too easy", "low": "too hard", "undecided": "undecided"}
MANY_CAPPED, DRAG = 0.01, 2
NO_ROUNDS = "The rules call neither end_turn nor end_round, so no rounds are counted"


def solo_section(result: Result) -> Iterator[Section]:
    for wins, margin in zip(about(result.findings, "difficulty"), about(result.findings, "margin"), strict=True):
        text = (
            f"At {wins.subject}, {wins['strategy']} wins {words.rate(wins)} of games, "
            f"with a mean margin of {words.mean(margin, '+')} victory points"
        )
        kind = words.solo(result.runs[0].players)
        target = f". Its target is {words.percent(wins['expected'])}: {ON_TARGET[wins.verdict]}" if wins.verdict else ""
        row = [wins.subject, words.rate(wins), f"{wins.n:,}", words.mean(margin, "+"), words.percent(margin["ties"])]
        table = DataTable(f"The {kind} game", ["Level", "Win rate", "Games", "Mean margin", "Ties"], [row])
        off = wins.verdict in ("high", "low")
        said = [
            Sentence(
                f"{text}{target}.", 1.0, commands.explain(result.runs[0], wins.topic, wins.subject) if off else "", off
            )
        ]
        said += [split(wins, result.tolerance)] if wins.get(PANEL) else []
        yield Section(kind.capitalize(), "", said, [margin_chart([margin])], [table])
    yield from bot_sources(result)


def bot_sources(result: Result) -> Iterator[Section]:
    found = (replace(each, subject=each.subject.replace("_", " ")) for each in about(result.findings, "bot_source"))
    cells = {(each["level"], each.subject): each for each in found}
    levels, sources = words.distinct(level for level, _ in cells), words.distinct(source for _, source in cells)
    if cells:
        bot, usual = result.runs[0].facts["solo_bot"], levels[len(levels) // 2]
        title = words.superlative(
            f"At {usual}, the largest source of points for {bot}", [cells[usual, each] for each in sources]
        )
        draw = charts.stacked(
            {key: each.estimate for key, each in cells.items()}, levels, sources, "Mean victory points"
        )
        rows = [[source, *(words.mean(cells[level, source]) for level in levels)] for source in sources]
        against = cells[usual, sources[0]].get("against")
        table = DataTable(
            f"Mean victory points of {bot}{f' against {against}' * bool(against)}",
            ["Source", *levels],
            rows,
            charted=True,
        )
        chart = Chart(title, f"Stacked bars. {title}.", draw, charts.height_for(len(levels)) + 0.8)
        yield Section("The opponent's points", "", [Sentence(f"{title}.", 0.003)], [chart], [table])


def margin_chart(margins: list[Finding]) -> Chart:
    means = words.listing(f"{round(each.estimate, 1) + 0:+.1f} at {each.subject}" for each in margins)
    draw = charts.histograms(
        {each.subject: each["histogram"] for each in margins}, "The player's score less the score to beat", 0
    )
    return Chart(f"The mean margin in victory points is {means}", f"Histograms of the margin: {means}.", draw)


def capped(result: Result) -> Iterator[Sentence]:
    share = about(result.findings, "ending")[-1]
    for first in [each for each in about(result.findings, "example") if each.subject == share.subject][:1]:
        text = f"{words.counted(share['games'], 'game')}, {words.rate(share)}, hit the length cap"
        yield Sentence(
            f"{text} and counted as the scores stood.",
            share.estimate,
            commands.replay(result.runs[0], first["game_id"]),
            share.low > MANY_CAPPED,
        )


def drags(result: Result) -> bool | None:
    """Whether one game in ten lasts DRAG times as long as the median one. None if these games do not say."""
    tail = {each.subject: each for each in about(result.findings, "length_tail")}
    if "90%" not in tail:
        return None
    usual, long = tail["50%"], tail["90%"]
    return True if long.low >= DRAG * usual.high else False if long.high < DRAG * usual.low else None


def _dragging(result: Result) -> Iterator[Sentence]:
    if drags(result):
        usual, long, *_ = about(result.findings, "length_tail")
        longest = next(each for each in about(result.findings, "example") if each.subject == "longest")
        text = f"Games drag: one in ten lasts {long.estimate:g} rounds or more, against a usual {usual.estimate:g}."
        yield Sentence(text, 0.005, commands.replay(result.runs[0], longest["game_id"]), True)


def length(result: Result) -> str:
    rounds = about(result.findings, "length")[0]
    if result.runs[0].length != "rounds":
        return NO_ROUNDS
    if len(seen := rounds["histogram"]) == 1:
        return f"Each of these games lasted {words.counted(round(rounds.estimate), 'round')}"
    return f"A game lasts {rounds.estimate:.1f} rounds on average, from {min(seen)} to {max(seen)}"


def sections(result: Result) -> Iterator[Section]:
    scores, endings = about(result.findings, "score"), about(result.findings, "ending")
    (first, *others), lasts = about(result.findings, "length"), length(result)
    ends = words.listing(f"{each.subject} ({words.percent(each.estimate)})" for each in endings if each["games"])
    said = [Sentence(f"{lasts}. Endings: {ends}."), *capped(result), *_dragging(result)]
    scored = "The mean score is " + words.listing(
        f"{each.estimate:.1f}" + f" for {each.subject}" * (each is not scores[0]) for each in scores
    )
    figures = [
        Chart(
            scored,
            f"A histogram. {scored}.",
            charts.histograms({each.subject: each["histogram"] for each in scores}, "Final score"),
            2.8,
        ),
    ]
    if first.subject == "rounds" and len(first["histogram"]) > 1:
        draw = charts.histograms({"rounds": first["histogram"]}, "Rounds")
        figures.append(Chart(lasts, f"A histogram. {lasts}.", draw, 2.6))
    averages = [[f"Score ({each.subject})", words.mean(each), f"{each.n:,}"] for each in scores]
    averages += [[each.subject.capitalize(), words.mean(each), f"{each.n:,}"] for each in (first, *others)]
    tables = [
        DataTable(
            "How games ended",
            ["Ending", "Share", "Games"],
            [[each.subject, words.rate(each), f"{each['games']:,}"] for each in endings],
        ),
        DataTable("Averages", ["Measure", "Mean", "Sample"], averages),
    ]
    yield Section("Scores, length and endings", "", said, figures, tables)
