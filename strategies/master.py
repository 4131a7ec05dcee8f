"""Looks at every likely move, and plays the closest on many times."""

from functools import partial

from simlab.bots import ladder

OPTIONS, BOT, pin, meet, cost = ladder.OPTIONS, ladder.BOT, ladder.pin, ladder.meet, ladder.cost
prepare, choose, _trusted = partial(ladder.prepare, "master"), ladder.choose, ladder.trusted
