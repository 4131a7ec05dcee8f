"""The steps of the Forum's actions."""
