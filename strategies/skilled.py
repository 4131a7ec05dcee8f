"""Where the policy is unsure, plays its best few moves to the end of the turn, and asks the learned value."""

from functools import partial

from simlab.bots import ladder

OPTIONS, BOT, pin, meet, cost = ladder.OPTIONS, ladder.BOT, ladder.pin, ladder.meet, ladder.cost
prepare, choose, _trusted = partial(ladder.prepare, "skilled"), ladder.choose, ladder.trusted
