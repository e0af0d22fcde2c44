"""All that a new kind needs. docs/architecture.md walks through one."""

from figrepro.base.errors import error, warn
from figrepro.compose.dataset import Dataset
from figrepro.compose.drawing import Drawing, Sheet, axis
from figrepro.compose.registry import Kind
from figrepro.compose.series import Series
from figrepro.scene import Axis, Numbers
from figrepro.scene.marks import Band, BarLabels, Bars, Line, Notes, Points, Rule, Style
from figrepro.spec.channels import Channel, Column, Group
from figrepro.spec.options import Options, SeriesOptions

__all__ = [
    "Axis",
    "Band",
    "BarLabels",
    "Bars",
    "Channel",
    "Column",
    "Dataset",
    "Drawing",
    "Group",
    "Kind",
    "Line",
    "Notes",
    "Numbers",
    "Options",
    "Points",
    "Rule",
    "Series",
    "SeriesOptions",
    "Sheet",
    "Style",
    "axis",
    "error",
    "warn",
]
