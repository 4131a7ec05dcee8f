"""Seneca: the solo opponent, whose cards also drive the two-player variant."""
