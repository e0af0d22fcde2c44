"""Options that put several charts into one figure."""

from typing import Annotated, Any, Literal

from pydantic import Field

from figrepro.spec.annotations import AnnotationOptions, PointOptions
from figrepro.spec.appearance import Corner
from figrepro.spec.channels import AxisOptions
from figrepro.spec.fields import Model, Name, Several

_Share = Annotated[float, Field(ge=0.05, le=1)]
_Count = Annotated[int, Field(ge=1, le=100)]


class Composition(Model):
    """The keys that add to a chart. A nested spec is kept as written until its own `kind` is known."""

    layers: Several[dict[str, Any]] = Field(default=(), description="Further specs, drawn in the same panels")
    insets: Several[dict[str, Any]] = Field(default=(), description="Zooms or specs, drawn inside the panels")
    annotations: Several[AnnotationOptions] = ()
    point_labels: dict[Name, PointOptions] = Field(
        default={}, description="By label: `hide`, a side such as `left`, or `[x, y]`"
    )
    aspect: Literal["auto", "equal"] = Field(
        default="auto", description="`equal` makes a unit as long on both axes"
    )


class LayerKeys(Model):
    """What a layer takes besides the keys of its kind."""

    name: Name | None = None
    axis: Literal["left", "right"] = "left"


class Ranged(AxisOptions):
    shorthand = "limits"


class Zoom(Model):
    x: Ranged
    y: Ranged | None = None


class InsetKeys(Model):
    """What an inset takes besides the keys of a spec."""

    name: Name | None = None
    zoom: Zoom | None = None
    inside: Name | None = Field(default=None, description="The one panel to put it in")
    position: Literal["auto", Corner] = "auto"
    at: tuple[_Share, _Share] | None = Field(default=None, description="Pins the centre at these fractions")
    inset_size: tuple[_Share, _Share] | None = Field(default=None, description="Fractions of the panel")


class CellSpan(Model):
    shorthand = "columns"
    columns: _Count = 1
    rows: _Count = 1


class SubfigureKeys(Model):
    """What a subfigure takes besides the keys of a spec."""

    spec: str | None = Field(default=None, description="A spec's file, whose keys those beside it override")
    name: Name | None = None
    span: CellSpan = Field(default_factory=CellSpan)
