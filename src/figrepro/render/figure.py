"""A planned layout as a matplotlib Figure. Nothing here decides where anything goes."""

from typing import Any

from matplotlib import patheffects
from matplotlib.axes import Axes
from matplotlib.axis import Axis as MatplotlibAxis
from matplotlib.axis import YAxis
from matplotlib.backends.backend_agg import FigureCanvasAgg
from matplotlib.cm import ScalarMappable
from matplotlib.colors import LogNorm, Normalize
from matplotlib.figure import Figure
from matplotlib.lines import Line2D
from matplotlib.text import Text
from matplotlib.ticker import FixedFormatter, FixedLocator, NullFormatter, NullLocator
from matplotlib.transforms import Transform

from figrepro.render.artists import Brush, Painter
from figrepro.render.geometry import Box, Label
from figrepro.render.layout.legends import LegendPlan
from figrepro.render.layout.page import ColorBarPlan, Layout
from figrepro.render.layout.panels import LABEL_PAD, PanelPlan, tick_depth
from figrepro.render.layout.point_labels import leader_end
from figrepro.render.layout.ticks import Ticks, minor_ticks
from figrepro.render.text.typeset import for_matplotlib
from figrepro.render.theme import Theme
from figrepro.scene import Scene


class ThemedFigure(Figure):
    """Saves under its own settings, so a caller's `savefig` too gives the exact size and no Type 3 font."""

    theme: Theme

    def savefig(self, *args: Any, **kwargs: Any) -> None:
        with self.theme.applied():
            super().savefig(*args, **kwargs)


def build_figure(scene: Scene, layout: Layout, theme: Theme, *, opaque: bool = False) -> ThemedFigure:
    """The theme must be applied."""
    # matplotlib truncates the size in pixels, so 7.3 in must not come to 2189.9999 of them.
    figure = ThemedFigure(figsize=(layout.width / 72 + 1e-10, layout.height / 72 + 1e-10), dpi=scene.page.dpi)
    figure.theme = theme
    FigureCanvasAgg(figure)
    brush = Brush(theme, opaque)

    def add_axes(box: Box) -> Axes:
        x, y = layout.width, layout.height
        return figure.add_axes(
            (box.left / x, box.bottom / y, (box.right - box.left) / x, (box.top - box.bottom) / y)
        )

    def add_legend(
        owner: Axes | Figure, legend: LegendPlan, size: tuple[float, float], frame: Transform
    ) -> None:
        drawn = owner.legend(
            [brush.handle(entry) for entry in legend.entries],
            [for_matplotlib(entry.label) for entry in legend.entries],
            loc="center",
            bbox_to_anchor=(legend.centre[0] / size[0], legend.centre[1] / size[1]),
            bbox_transform=frame,
            ncols=legend.columns,
            fontsize=theme.small,
            title=for_matplotlib(legend.title) or None,
            title_fontsize=theme.small,
            # Without a frame, a white ground still keeps grid lines out of the text.
            frameon=scene.legend.frame or (owner is not figure and scene.look.grid != "none"),
            edgecolor="#cccccc" if scene.legend.frame else "none",
            framealpha=1,
            borderaxespad=0,
            **legend.spacing,
        )
        drawn.get_frame().set_linewidth(0.5)
        drawn.set_zorder(5 if scene.legend.frame else 0.55)  # Over the grid, but never over data.

    bar = layout.color_bar
    colors = ScalarMappable(_norm(bar), bar.colors) if bar else None
    for plan, box, title_pad in zip(layout.panels, layout.boxes, layout.title_pads, strict=True):
        axes = add_axes(box)
        _set_up(axes, plan, title_pad, theme)
        painter = Painter(axes, plan.x, plan.y, brush, colors)
        for mark in plan.panel.marks:
            painter.draw(mark, scene.series.index(mark.series) if mark.series in scene.series else 0)
        for label in plan.labels:
            _add_label(axes, label, plan, theme)
        if plan.legend:
            add_legend(axes, plan.legend, (plan.x.length, plan.y.length), axes.transAxes)
    if bar and colors:
        _add_color_bar(add_axes(bar.box), bar, colors, theme)
    if layout.legend:
        add_legend(figure, layout.legend, (layout.width, layout.height), figure.transFigure)
    if layout.title:
        y = layout.title.box.centre[1] / layout.height
        figure.suptitle(for_matplotlib(layout.title.text), y=y, va="center", size=theme.em)
    if scene.page.venue.font_mode == "outline":
        for text in figure.findobj(Text):
            text.set_path_effects([patheffects.Normal()])  # Any path effect draws glyphs as shapes.
    return figure


def _set_up(axes: Axes, plan: PanelPlan, title_pad: float, theme: Theme) -> None:
    panel, em = plan.panel, theme.em
    for key, wishes, scale, ticks in (
        ("x", panel.x, plan.x, plan.x_ticks),
        ("y", panel.y, plan.y, plan.y_ticks),
    ):
        axis = getattr(axes, f"{key}axis")
        if scale.is_log:
            getattr(axes, f"set_{key}scale")("log", base=2 if wishes.scale == "log2" else 10)
        getattr(axes, f"set_{key}lim")(scale.start, scale.end)
        if theme.look.grid in (key, "both") and not wishes.categories:
            axis.grid(True)
        if ticks.pushed:
            axis.set_tick_params(pad=theme.tick_pad + ticks.pushed)
        _set_ticks(axis, ticks, minor_ticks(wishes, scale, ticks.values))
    if plan.x_ticks.angle:
        anchor = {
            "ha": "right",
            "va": "top" if plan.x_ticks.angle == 45 else "center",
            "rotation_mode": "anchor",
        }
        for label in axes.get_xticklabels():
            label.set(rotation=plan.x_ticks.angle, **anchor)
    if panel.x.categories and panel.y.categories:
        axes.spines[:].set_visible(False)

    # Fixed positions spare matplotlib from measuring every tick label on each save.
    axes.set_xlabel(for_matplotlib(plan.x_label))
    axes.xaxis.set_label_coords(0.5, -(tick_depth(plan.x_ticks, theme) + LABEL_PAD * em) / plan.y.length)
    axes.set_ylabel(for_matplotlib(plan.y_label))
    axes.yaxis.set_label_coords(-(tick_depth(plan.y_ticks, theme) + LABEL_PAD * em) / plan.x.length, 0.5)
    axes.set_title(for_matplotlib(plan.title), y=1, pad=title_pad, size=em, va="bottom")


def merge_minor_ticks(figure: Figure) -> None:
    """Draw each axis's minor ticks as one artist, not five for each: the same picture in half the time.

    Only for a figure that stays ours, as they no longer follow changes to the axis.
    """
    for axes in figure.axes:
        for order, axis in enumerate((axes.xaxis, axes.yaxis)):
            # The y grid is still to be drawn over the ticks of x.
            axis.set_zorder(axis.get_zorder() + order / 100)
            if not len(along := axis.get_minorticklocs()):
                continue
            edge = [0] * len(along)
            ticks = Line2D(edge, along) if isinstance(axis, YAxis) else Line2D(along, edge)
            ticks.update_from(axis.get_minor_ticks(1)[0].tick1line)
            ticks.set(zorder=axis.get_zorder() + 0.005, clip_on=False)
            axes.add_artist(ticks)
            axis.set_minor_locator(NullLocator())


def _set_ticks(axis: MatplotlibAxis, ticks: Ticks, minor: list[float]) -> None:
    axis.set_major_locator(FixedLocator(ticks.values))
    axis.set_major_formatter(FixedFormatter([for_matplotlib(label) for label in ticks.labels]))
    axis.set_minor_locator(FixedLocator(minor))
    axis.set_minor_formatter(NullFormatter())
    if isinstance(axis, YAxis):
        for tick in axis.get_major_ticks():
            for label in (tick.label1, tick.label2):
                label.set(verticalalignment="center", multialignment="right")


def _add_label(axes: Axes, label: Label, plan: PanelPlan, theme: Theme) -> None:
    x, y = label.box.centre
    axes.text(
        float(plan.x.invert(x)),
        float(plan.y.invert(y)),
        for_matplotlib(label.text),
        color=label.color,
        size=theme.small,
        ha="center",
        va="center",
        rotation=90 * label.turned,
        bbox=label.ground and {"facecolor": label.ground, "edgecolor": "none", "pad": 0.5},
    )
    if label.leader:
        across, up = zip(label.leader, leader_end(label), strict=True)
        leader = Line2D(plan.x.invert(across), plan.y.invert(up), color="#888888", linewidth=0.5, zorder=1.5)
        axes.add_artist(leader)


def _norm(bar: ColorBarPlan) -> Normalize:
    low, high = sorted((bar.scale.start, bar.scale.end))
    return LogNorm(low, high) if bar.scale.is_log else Normalize(low, high)


def _add_color_bar(axes: Axes, bar: ColorBarPlan, colors: ScalarMappable, theme: Theme) -> None:
    drawn = axes.figure.colorbar(colors, cax=axes)
    drawn.outline.set_visible(False)
    _set_ticks(axes.yaxis, bar.ticks, [])
    axes.set_ylabel(for_matplotlib(bar.label))
    reach = tick_depth(bar.ticks, theme) + LABEL_PAD * theme.em
    axes.yaxis.set_label_coords(1 + reach / (bar.box.right - bar.box.left), 0.5)
