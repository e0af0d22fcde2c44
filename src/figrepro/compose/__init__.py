"""From a spec and its rows to a Scene."""
