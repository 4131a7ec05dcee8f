"""Monte Carlo balance analysis for board-game designers."""

__version__ = "0.1.0"
