"""What games are made of, a piece to a module. Each is written once, in the Python that rules may use."""
