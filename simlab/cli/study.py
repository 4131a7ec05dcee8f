"""simlab study"""

from dataclasses import replace
from functools import partial
from typing import Annotated

from typer import Option

from simlab.cli import options as o
from simlab.cli.request import Request, plays

MAX_TITLE, MAX_NOTES = 200, 10_000


@plays("about ten minutes' worth on two cores", without=("strategies", "fixed_seats", "difficulty"))
def study(
    request: Request,
    tiers: Annotated[
        list[str] | None,
        Option("--strategy", "-s", metavar="STRATEGY", help="Your own tiers of skill, weakest first. Repeatable."),
    ] = None,
    title: Annotated[str, Option("--title", help="A title for the cover.")] = "",
    notes: Annotated[str, Option("--notes", help="Your own words for the cover.")] = "",
    audience: o.Audience = "designer",
) -> None:
    """Study every player count, the solo game and several tiers of skill, in one report. -p keeps to one count."""
    from simlab.config.schema import checked_text
    from simlab.experiments import study

    plan = replace(request, games=request.games or "1", strategies=["random"]).plan()
    counts = [request.players] if request.players else list(plan.setup.game.players)
    checked_text(notes.replace("\r\n", "\n"), "--notes", MAX_NOTES)
    cover = {"title": checked_text(title, "--title", MAX_TITLE), "notes": notes}
    request = replace(request, audience=audience)
    request.answer(partial(study.study, plan, counts, request.skills(tiers), bool(request.games), cover, request.out))
