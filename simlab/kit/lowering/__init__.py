"""From a rulebook's Python to machine code: to typed steps first, and from those to LLVM."""
