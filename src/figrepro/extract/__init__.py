"""Recovering the data and the spec of the vector charts in a PDF.

A page goes through these steps, each a module:

    interpreter, text        what is painted: shapes, and lines of text
    frames, rulings          where the charts are, and their ticks, grids and tick labels
    axes, scales, numerals   what a position is worth
    legends, marks, clutter  which shapes are keys, and which are markers, lines, bars or error bars
    keys, naming, fits, rows series with names and values
    specs, evidence          the files

Any step raises `UnreadableError` rather than guess, and `figures` reports that panel as skipped.
"""
