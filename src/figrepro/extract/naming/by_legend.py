"""Matching series to the keys of a legend, by colour, marker, dash and hatch."""

from math import inf

from figrepro.extract.model.ink import Paint, SeriesLook, is_grey, same_color
from figrepro.extract.model.traces import ReadRule, Trace
from figrepro.extract.page.frames import PlotFrame
from figrepro.extract.page.legend_entries import KeyedText
from figrepro.extract.page.legends import FoundLegend


def name_from_legends(
    traces: list[Trace], rules: list[ReadRule], frame: PlotFrame, legends: list[FoundLegend]
) -> tuple[FoundLegend | None, list[ReadRule]]:
    """Name from the frame's own legends, or else from the nearest one that explains anything in it."""
    stand_ins = [Trace(SeriesLook(line=rule.paint), [], 0) for rule in rules]
    own = [legend for legend in legends if legend.frame is frame]
    outside = [legend for legend in legends if legend.frame is None and not legend.is_foreign_to(frame)]
    nearest = sorted(
        (each for each in legends if each not in own), key=lambda each: each.box.distance(frame.box)
    )
    for choice in [own] if own else [outside, *([legend] for legend in nearest)]:
        entries = [entry for legend in choice for entry in legend.entries]
        _match(traces + stand_ins, entries)
        # Default colours agree by chance, so another panel's legend must explain most of this one.
        borrowed = any(legend.is_foreign_to(frame) for legend in choice)
        named = sum(bool(trace.name) and not (borrowed and trace.variant) for trace in traces)
        if named > (max(len({trace.look.color for trace in traces}) / 2, 1) if borrowed else 0):
            order = [entry.name for entry in entries]
            traces.sort(key=lambda trace: order.index(trace.name) if trace.name in order else len(order))
            names = ["" if trace.variant else trace.name for trace in stand_ins]
            return choice[0], [rule._replace(name=name) for rule, name in zip(rules, names, strict=True)]
        for trace in traces + stand_ins:
            trace.name = trace.variant = ""
    return None, rules


def _match(traces: list[Trace], entries: list[KeyedText]) -> None:
    costs = [[_mismatch(trace.look, entry.look) for entry in entries] for trace in traces]
    best_for_entry = [min(column) for column in zip(*costs, strict=True)]
    colors = {paint.color for trace in traces for paint in trace.look.paints}
    # seaborn and ggplot2 explain dashes and markers apart from colours, with keys in grey.
    neutral = [entry for entry in entries if is_grey(entry.look.color) and entry.look.color not in colors]
    for trace, row in zip(traces, costs, strict=True):
        least = min(row, default=inf)
        names = {
            e.name
            for e, cost, best in zip(entries, row, best_for_entry, strict=True)
            if cost == least == best < inf
        }
        by_color = {entry.name for entry in entries if same_color(entry.look.color, trace.look.color)}
        forms = {entry.name for entry in neutral if _same_form(trace.look, entry.look)}
        if len(by_color) == 1 and len(forms) == 1 and len(neutral) > 1:
            trace.name = f"{by_color.pop()}, {forms.pop()}"
        elif len(names) == 1:
            trace.name = names.pop()
        elif len(by_color) == 1 and not is_grey(trace.look.color):
            trace.name, trace.variant = by_color.pop(), _form(trace.look)


def _mismatch(look: SeriesLook, key: SeriesLook) -> float:
    """Infinite where the two contradict each other; otherwise how much one has that the other lacks."""
    if look.bar:
        if not key.bar or not same_color(look.bar.color, key.bar.color):
            return inf
        return inf if set(look.bar.hatch) != set(key.bar.hatch) else _nuances(look.bar, key.bar)
    cost = 10.0 * ((look.line is None) != (key.line is None)) + 10 * (
        (look.symbol is None) != (key.symbol is None)
    )
    if look.line and key.line:
        if not same_color(look.line.stroke, key.line.stroke) or look.line.dash != key.line.dash:
            return inf
        cost += _nuances(look.line, key.line)
    if look.symbol and key.symbol:
        mine, theirs = look.symbol.paint, key.symbol.paint
        if look.symbol.name != key.symbol.name or not same_color(mine.color, theirs.color):
            return inf
        cost += _nuances(mine, theirs)
    return cost if cost < 20 and ((look.line and key.line) or (look.symbol and key.symbol)) else inf


def _nuances(one: Paint, other: Paint) -> float:
    rhythms = [
        [round(length / paint.rhythm[0], 1) for length in paint.rhythm if paint.rhythm[0]]
        for paint in (one, other)
    ]
    return (
        2 * (not same_color(one.fill, other.fill))
        + (not same_color(one.stroke, other.stroke))
        + (rhythms[0] != rhythms[1])
        + (one.hatch != other.hatch)
        + 0.5 * (one.rhythm != other.rhythm)
        + 0.5 * (one.opacity != other.opacity)
        + 0.25 * (one.width != other.width)
    )


def _same_form(look: SeriesLook, key: SeriesLook) -> bool:
    dashes = [look.line.dash == key.line.dash] if look.line and key.line else []
    symbols = [look.symbol.name == key.symbol.name] if look.symbol and key.symbol else []
    hatches = [look.bar.hatch == key.bar.hatch] if look.bar and key.bar else []
    return all(dashes + symbols + hatches or [False])


def _form(look: SeriesLook) -> str:
    if look.line and not look.symbol and look.line.opacity < 0.5:
        return "faint"
    return look.symbol.name if look.symbol else look.line.dash if look.line else "bars"
