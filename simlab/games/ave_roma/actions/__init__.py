"""The locations, a file each where they differ."""
