"""A matplotlib Figure that was drawn elsewhere, as a Scene and a picture.

The package is not named `capture`, as importing it would then hide the function `figrepro.capture`.
"""
