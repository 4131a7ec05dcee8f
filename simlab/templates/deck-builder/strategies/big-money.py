"""Buys only treasure, and a Province whenever it can."""

# The first line that is legal, and whose condition holds, is played.
SCRIPT = """
go shopping
buy Province
buy Gold if coins <= 7
buy Silver if coins <= 5
stop buying
discard Curse
discard Estate
discard Province
discard Copper
discard Silver
"""
