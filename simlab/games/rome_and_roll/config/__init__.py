"""What a designer types, and the components built from it."""
