"""What a reader or a publisher would object to."""
