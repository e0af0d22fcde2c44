"""A figure as a value: frozen, plain data in data units, which everything after `compose` only reads."""

from figrepro.scene.figure import Scene
from figrepro.scene.numbers import Numbers
from figrepro.scene.panels import Cell, Entry, Inset, Layer, Panel
from figrepro.scene.scales import Axis, ColorScale, Scale, scale_for
from figrepro.scene.settings import Arrangement, Legend, Look, Page, Subfigure

__all__ = [
    "Arrangement",
    "Axis",
    "Cell",
    "ColorScale",
    "Entry",
    "Inset",
    "Layer",
    "Legend",
    "Look",
    "Numbers",
    "Page",
    "Panel",
    "Scale",
    "Scene",
    "Subfigure",
    "scale_for",
]
