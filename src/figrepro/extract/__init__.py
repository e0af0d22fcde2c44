"""Recovering the data and the spec of a published chart.

Each folder is a stage, and imports only those before it:

    model     what is read from a chart, whatever its source
    sources   the shapes, text and bitmaps that a page paints
    page      captions, frames, ticks, legends and titles
    axes      what a position is worth
    readers   which shapes are markers, lines, bars or error bars
    naming    the name of each series
    verify    whether what was read is what the original shows
    output    the files

`assemble` makes a panel of the marks that were read. `vector` takes a page through all this, `pictures` an
image, and `driver` a file. Readers claim what they understand in a `Ledger`, and the rest makes a figure
partial. Any stage raises `UnreadableError` rather than guess.
"""
