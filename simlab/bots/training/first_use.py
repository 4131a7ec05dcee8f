"""A game of one's own gets its networks from the first command that needs them."""

from dataclasses import replace
from functools import partial

from simlab.bots import ladder
from simlab.bots.executor import at_hand
from simlab.bots.loading import DEFAULT, load_strategy
from simlab.bots.training.course import Course, lessons_of
from simlab.bots.training.league import SHORT, hardened
from simlab.engine.setup import Setup, set_up
from simlab.engine.strategy import Strategy
from simlab.notices import notify


def default_strategy(setup: Setup) -> str:
    """Rules that are being debugged may not compile, and uncompiled they are far too slow to train on."""
    if setup.game.debug and not ladder.at_hand_for(setup):
        notify(f"{setup.game.title} has no trained bots yet, so with --debug random plays.")
        return "random"
    return DEFAULT


def ready_strategy(spec: str, setup: Setup) -> Strategy:
    """A game with no networks gets them first: on its own config, so that they do not depend on the command."""
    try:
        return load_strategy(spec, setup)
    except ladder.Untrained:
        if not (executor := at_hand.get()):
            raise
        game = replace(setup.game, debug=False)
        course = Course(lessons_of(set_up(game, game.config())), 0, executor)
        earlier = ladder.before_the_edit(game)
        panel = (earlier and course.after_an_edit(earlier)) or course.train(None, partial(hardened, SHORT))
        ladder.make_default(game, panel.as_bytes())
        return load_strategy(spec, setup)
