"""Questions that take several runs: each plans them, plays them and reads their findings."""
