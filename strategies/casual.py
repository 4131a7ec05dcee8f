"""Knows what `skilled` knows, and misjudges close choices."""

from functools import partial

from simlab.bots import ladder

OPTIONS, BOT, pin, cost = ladder.OPTIONS, ladder.BOT, ladder.pin, ladder.cost
prepare = partial(ladder.prepare, ladder.Rung(cost=4, noise=6))
choose = ladder.choose_by_plan
