"""The six main actions, and the Favour that builds without one."""
