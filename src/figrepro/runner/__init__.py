"""Running many specs: only those that changed, on every core, and again on each save."""
