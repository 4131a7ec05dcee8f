"""Where strategies/greedy.py imports its judge from. That file cannot change: stored runs know it by its text."""

from simlab.bots.judge import JUDGE, prepare_judge, value_moves

__all__ = ["JUDGE", "prepare_judge", "value_moves"]
