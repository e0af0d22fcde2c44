"""Scales: each owns its transform, its ticks and their text."""

from figrepro.scene.scales.base import Axis, Scale, ScaleName
from figrepro.scene.scales.color import ColorScale
from figrepro.scene.scales.registry import scale_for

__all__ = ["Axis", "ColorScale", "Scale", "ScaleName", "scale_for"]
