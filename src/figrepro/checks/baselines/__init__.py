"""Storing a Scene, and naming what has changed since."""
