"""Knows what `skilled` knows, and often misjudges a choice that is not clear."""

from functools import partial

from simlab.bots import ladder

OPTIONS, BOT, pin, cost = ladder.OPTIONS, ladder.BOT, ladder.pin, ladder.cost
prepare = partial(ladder.prepare, ladder.Rung(cost=4, noise=10))
choose = ladder.choose_by_plan
