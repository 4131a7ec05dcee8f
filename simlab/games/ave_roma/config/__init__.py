"""From the config files to the components."""
