"""Looks at far more moves than `skilled`, and plays the closest on through its next turn."""

from functools import partial

from simlab.bots import ladder

OPTIONS, BOT, pin, meet, cost = ladder.OPTIONS, ladder.BOT, ladder.pin, ladder.meet, ladder.cost
prepare, choose, _trusted = partial(ladder.prepare, "expert"), ladder.choose, ladder.trusted
