"""What goes into a paper beside the picture: a LaTeX snippet, its numbers and its alt text."""
