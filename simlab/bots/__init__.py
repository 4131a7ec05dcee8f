"""The bots: how a strategy is loaded, how it judges and plans, and how it learns."""
