"""Looks at far more moves than `skilled`, and plays the closest on through its next turn or two."""

from functools import partial

from simlab.bots import ladder

OPTIONS, BOT, pin, cost = ladder.OPTIONS, ladder.BOT, ladder.pin, ladder.cost
SEARCH = ladder.Search(finalists=3, close=6, horizon=4, playouts=1)
prepare = partial(ladder.prepare, ladder.Rung(cost=25, thrift=0.3, search=SEARCH))
choose = ladder.choose_by_search
