"""The name of each series."""
