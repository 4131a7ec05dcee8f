"""Apart from the package's own `__init__`, which stands above every layer."""

__version__ = "0.3.0"
