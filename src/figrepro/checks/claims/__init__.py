"""Named numbers, and statements about them."""
