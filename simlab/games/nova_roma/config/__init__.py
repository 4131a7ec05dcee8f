"""From the config's files to the components record. Imports no kernel."""
