"""A game's settings, tables and maps: read, layered, validated, and marked where they are stand-ins."""
