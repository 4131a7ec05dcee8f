"""A person at the table: `simlab play`."""
