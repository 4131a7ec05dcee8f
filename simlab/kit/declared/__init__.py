"""A game as one class. Its methods are rewritten into kernels, and all else that the engine needs is derived."""
