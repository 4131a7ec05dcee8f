"""A plain Python strategy, for any game: the first move that mentions a favourite word, or else any move."""

from simlab.engine.batch import Decision, Move

FAVOURITES = ("constructs", "conquers", "takes Gallia", "trades", "holds and banks 2")


def choose(decision: Decision) -> Move:
    for word in FAVOURITES:
        for move in decision.moves:
            if word in move.text:
                return move
    return decision.moves[decision.random.integers(len(decision.moves))]
