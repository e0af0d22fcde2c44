"""The kinds of figure. Each is an options model and a pure function from data to a Scene."""
