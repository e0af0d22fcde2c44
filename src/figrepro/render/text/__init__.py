"""Fonts, and the size of text set in them."""
