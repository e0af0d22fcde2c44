"""Whether what was read is what the original shows."""
