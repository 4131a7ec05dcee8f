"""From a config to files that a designer can edit."""
