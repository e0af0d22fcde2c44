"""What a check found, for a terminal, a browser and GitHub."""
