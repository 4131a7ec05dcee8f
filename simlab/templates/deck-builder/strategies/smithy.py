"""Plays as big-money does, but buys a Smithy with exactly 4 coins, and plays one a turn."""

# The first line that is legal, and whose condition holds, is played.
SCRIPT = """
play Smithy
go shopping
buy Province
buy Gold if coins <= 7
buy Smithy if coins = 4
buy Silver if coins <= 5
stop buying
discard Curse
discard Estate
discard Province
discard Smithy if hand Smithy > 1
discard Copper
discard Silver
"""
