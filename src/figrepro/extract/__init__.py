"""Recovering the data and the spec of the vector charts in a PDF.

A page goes through these steps, each a module:

    interpreter, text, prose what is painted: shapes, and the lines of text that may be a chart's
    frames, rulings          where the charts are, and their ticks, grids and tick labels
    axes, scales, numerals   what a position is worth
    legends, marks, clutter  which shapes are keys, and which are markers, lines, bars or error bars
    keys, naming, fits, rows series with names and values
    specs, evidence          the files

Any step raises `UnreadableError` rather than guess, and `figures` reports that panel as skipped.
"""
