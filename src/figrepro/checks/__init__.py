"""Judging a Scene: against its baseline, its claims and the lint rules."""
