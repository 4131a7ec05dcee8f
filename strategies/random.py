"""Any legal move, each as likely as the next."""

from simlab.engine.loop import any_move

choose = any_move
