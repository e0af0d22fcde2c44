"""One style for each series, the same in every layer, inset and subfigure that has it."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace

from figrepro.base.errors import Problems, suggest
from figrepro.compose.charts import ChartSpec, LayerSpec, SubfiguresSpec
from figrepro.compose.dataset import Dataset
from figrepro.scene.colors import PALETTE
from figrepro.scene.text import matches
from figrepro.spec.appearance import StyleOptions
from figrepro.spec.document import Document

StyleRules = Mapping[str, StyleOptions]


def styled(
    tree: ChartSpec | SubfiguresSpec,
    datasets: Mapping[LayerSpec, Dataset],
    shared: StyleRules,
    problems: Problems,
) -> dict[LayerSpec, Dataset]:
    """Each dataset with its series' styles: as stated, or else by their turn in the whole figure."""
    stated = {
        layer: stated_styles(datasets[layer], rules)
        for layer, rules in _rules(tree, [shared], datasets, problems)
    }
    names = list(dict.fromkeys(name for styles in stated.values() for name in styles))
    colors: dict[str, object] = {}
    for name, style in (item for styles in stated.values() for item in styles.items()):
        if "color" in style and (name or len(stated) == 1):
            colors.setdefault(name, style["color"])
    free = [color for color in PALETTE if color not in colors.values()] or PALETTE
    for turn, name in enumerate([name for name in names if name not in colors]):
        colors[name] = free[turn % len(free)]
    turns = {name: turn if name else 0 for turn, name in enumerate(names)}
    return {
        layer: replace(
            datasets[layer],
            styles={
                name: {"color": colors[name], **own, "stated": frozenset(own)} for name, own in styles.items()
            },
            turns=turns,
        )
        for layer, styles in stated.items()
    }


def restyled_series(data: Dataset, rules: StyleRules) -> Dataset:
    """With further styles over those that it has, as for one panel."""
    styles = {}
    for name, own in stated_styles(data, [rules]).items():
        already = data.styles[name]["stated"]
        assert isinstance(already, frozenset)
        styles[name] = {**data.styles[name], **own, "stated": already | frozenset(own)}
    return replace(data, styles=styles)


def stated_styles(data: Dataset, rules: Iterable[StyleRules]) -> dict[str, dict[str, object]]:
    """Later rules win, and within each a name wins over a pattern."""
    styles: dict[str, dict[str, object]] = {name: {} for name in data.series_names}
    aliases = data.aliases.get("series") or {"": ""}
    for rule in rules:
        for pattern in sorted(rule, key=lambda pattern: (pattern != "*", "*" not in pattern)):
            for alias, name in aliases.items():
                if name in styles and matches(alias, pattern):
                    styles[name] |= rule[pattern].model_dump(exclude_none=True)
    return styles


def check_styled_names(
    rules: StyleRules, datasets: Iterable[Dataset], document: Document, problems: Problems, *keys: str
) -> None:
    aliases = [alias for data in datasets for alias in data.aliases.get("series", {})]
    for pattern in rules:
        if pattern != "*" and not any(matches(name, pattern) for name in aliases):
            hint = (
                suggest(pattern, aliases, "series")
                if aliases
                else "Styles belong to series: add `series: COLUMN`."
            )
            problems.add(
                f"the data has no series `{pattern}`", document.place(*keys, "styles", pattern), hint
            )


def _rules(
    tree: ChartSpec | SubfiguresSpec,
    outer: Sequence[StyleRules],
    datasets: Mapping[LayerSpec, Dataset],
    problems: Problems,
) -> Iterable[tuple[LayerSpec, Sequence[StyleRules]]]:
    """For each layer, the styles of the specs around it and then its own."""

    def with_own(
        spec: ChartSpec | SubfiguresSpec | LayerSpec, layers: Iterable[LayerSpec]
    ) -> Sequence[StyleRules]:
        options = spec.options
        check_styled_names(options.styles, [datasets[layer] for layer in layers], options._document, problems)
        return [options.styles]

    rules = list(outer)
    if isinstance(tree, SubfiguresSpec) or "styles" not in tree.layers[0].inherited:
        rules += with_own(tree, (layer for chart in tree.charts() for layer in chart.layers))
    if isinstance(tree, SubfiguresSpec):
        within = [part for _, part in tree.parts]
    else:
        within = [inset.chart for inset in tree.insets if inset.chart]
        yield tree.layers[0], rules
        for layer in tree.layers[1:]:
            yield layer, rules if "styles" in layer.inherited else [*rules, *with_own(layer, [layer])]
    for part in within:
        yield from _rules(part, rules, datasets, problems)
