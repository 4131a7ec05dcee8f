"""The stack of things still to do."""

from simlab.games.nova_roma.state import STATE
from simlab.kit.tasks import pusher_of, stack_of

push = pusher_of(STATE)
top, pop, count_down = stack_of(STATE)
