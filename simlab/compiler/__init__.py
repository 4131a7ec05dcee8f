"""Everything that touches the internals of Numba and LLVM. Games use it through `simlab.engine.kernels`."""
