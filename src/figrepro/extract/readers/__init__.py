"""From the shapes in a frame to series."""
