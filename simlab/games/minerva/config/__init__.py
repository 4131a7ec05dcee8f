"""Minerva's config: its schema, its words, and the components built from it."""
