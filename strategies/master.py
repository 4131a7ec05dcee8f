"""Looks at every likely move, and plays the closest on many times."""

from functools import partial

from simlab.bots import ladder

OPTIONS, BOT, pin, cost = ladder.OPTIONS, ladder.BOT, ladder.pin, ladder.cost
SEARCH = ladder.Search(finalists=5, close=8, horizon=4, playouts=3, plans=True)
prepare = partial(ladder.prepare, ladder.Rung(cost=250, thrift=0.05, search=SEARCH))
choose = ladder.choose_by_search
