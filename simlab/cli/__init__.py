"""The command line: one thin file a command. Heavy libraries are imported by the command that needs them."""
