"""What a position in a frame is worth."""
