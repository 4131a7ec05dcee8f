"""The game contract, and the compiled machinery that plays any game that meets it."""
