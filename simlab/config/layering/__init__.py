"""From cells to a config: each layer changes a draft, which is then validated."""
