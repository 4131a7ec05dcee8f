"""The quick look: the first choice of the learned policy, with no planning."""

from functools import partial

from simlab.bots import ladder

OPTIONS, BOT, pin, meet, cost = ladder.OPTIONS, ladder.BOT, ladder.pin, ladder.meet, ladder.cost
prepare, choose, _trusted = partial(ladder.prepare, "greedy"), ladder.choose, ladder.trusted
