"""Which scale serves an axis."""

from figrepro.scene.scales.band import BandScale
from figrepro.scene.scales.base import Axis, Scale
from figrepro.scene.scales.linear import LinearScale
from figrepro.scene.scales.log import BinaryScale, LogScale
from figrepro.scene.scales.time import TimeScale

_SCALES: dict[str, type[Scale]] = {
    "linear": LinearScale,
    "log": LogScale,
    "log2": BinaryScale,
    "time": TimeScale,
}


def scale_for(axis: Axis) -> Scale:
    return (BandScale if axis.categories else _SCALES[axis.scale])(**axis.settings())
