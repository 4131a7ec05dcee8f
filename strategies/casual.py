"""The policy alone, and it misjudges close choices."""

from functools import partial

from simlab.bots import ladder

OPTIONS, BOT, pin, meet, cost = ladder.OPTIONS, ladder.BOT, ladder.pin, ladder.meet, ladder.cost
prepare, choose, _trusted = partial(ladder.prepare, "casual"), ladder.choose, ladder.trusted
