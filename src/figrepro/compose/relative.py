"""Series measured against one of their number, such as a baseline."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Literal

import numpy as np
from pydantic import Field

from figrepro.base.columns import Floats, Labels, difference, without_noise
from figrepro.base.errors import Place, error, warn
from figrepro.compose.dataset import Dataset
from figrepro.compose.drawing import Drawing
from figrepro.compose.grouping import group_of
from figrepro.compose.series import Series
from figrepro.scene.marks import Rule, Style
from figrepro.scene.text import join
from figrepro.spec.fields import Model, Name

_LEVEL = Style(dash="solid", line_width=0.7)
_LABELS = {"difference": "{} − {}", "ratio": "{} relative to {}", "percent": "{} over {} (%)"}


class Relative(Model):
    shorthand = "to"
    to: Name = Field(description="The series that the others are measured against")
    form: Literal["difference", "ratio", "percent"] = Field(default="difference", alias="as")

    def label(self, heading: str, data: Dataset, place: Place) -> str:
        """A label for the axis of the values."""
        _, between, after = _LABELS[self.form].split("{}")
        return join(heading or "Value", between, data.shown_name("series", self.to, place), after)

    def others(self, data: Dataset, place: Place) -> Dataset:
        """The data without the reference, which takes no room among bars unless it is a category itself."""
        name = data.shown_name("series", self.to, place)
        if all(series.is_named_by("category") for series in data):
            return data
        panels = {
            panel: tuple(s for s in members if s.name != name) for panel, members in data.panels.items()
        }
        if not all(panels.values()):
            raise error(f"a panel has nothing to measure against `{name}`", place, "Add another series.")
        return replace(data, panels=panels)

    def measured(
        self, panel: Drawing, members: Sequence[Series], key: str, data: Dataset, place: Place
    ) -> list[Series]:
        """The other series, with `y` relative and `absolute` as it was. The reference becomes a level line.

        Each series has one row for each `key`, in order.
        """
        name = data.shown_name("series", self.to, place)
        reference = next((series for series in members if series.name == name and len(series)), None)
        if reference is None:
            raise error(f"the panel `{panel.name}` has no `{name}` to be relative to", place, "Add its rows.")
        if self.form != "difference" and (unusable := reference["y"] <= 0).any():
            hint = "It must be above zero. Or write `as: difference`."
            raise error(
                f"nothing is a {self.form} of this value", reference.place(int(unusable.argmax())), hint
            )
        panel.marks.append(
            Rule(name, _LEVEL, "x" if panel.y.categories else "y", float(self.form == "ratio"))
        )
        if key in reference.names and all(series.is_named_by(key) for series in members):
            # The series are the categories, so each is measured against the reference in its own group.
            return [
                self._against(_by_group(series, key), _by_group(reference, key), "group")
                for series in members
            ]
        panel.add_entry(name, _LEVEL)
        panel.numbers.append(
            reference.with_replaced(y=reference["y"]).numbers("x", "absolute", at=reference.names.get(key))
        )
        return [self._against(series, reference, key) for series in members if series is not reference]

    def _against(self, series: Series, reference: Series, key: str) -> Series:
        base = np.interp(series.key(key), reference.key(key), reference["y"], left=np.nan, right=np.nan)
        if key in series.names:  # Nothing lies between two names.
            base[~np.isin(series.key(key), reference.key(key))] = np.nan
        if (lost := np.isnan(base) & ~np.isnan(series["y"])).any():
            message = f"{reference} has no value where {series} has {lost.sum():,}, which are not drawn"
            warn(message, series.place(int(lost.argmax())), "Add its rows, or leave these out with `where`.")
        moved = [name for name in ("y", "low", "high") if name in series.columns]
        return series.with_replaced(**{name: self._of(series[name], base) for name in moved})

    def _of(self, values: Floats, base: Floats) -> Floats:
        if self.form == "difference":
            return difference(values, base)
        return without_noise(values / base if self.form == "ratio" else 100 * difference(values, base) / base)


def _by_group(series: Series, key: str) -> Series:
    groups = Labels.of(map(group_of, series.names[key].names)).take(series.names[key].codes)
    return replace(series, names={**series.names, "group": groups})
