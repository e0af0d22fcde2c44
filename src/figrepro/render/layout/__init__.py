"""Where everything goes, in points, before any artist exists."""
