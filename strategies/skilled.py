"""Plays its most promising moves to the end of the turn, where a learned value judges them."""

from functools import partial

from simlab.bots import ladder

OPTIONS, BOT, pin, cost = ladder.OPTIONS, ladder.BOT, ladder.pin, ladder.cost
prepare = partial(ladder.prepare, ladder.Rung(cost=4))
choose = ladder.choose_by_plan
