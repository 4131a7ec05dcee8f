"""What every game must pass. The checks play it, so they stand above the bots."""
