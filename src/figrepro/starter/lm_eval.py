"""The draft for results of lm-evaluation-harness: one score for each task, by model or over training."""

import re
from collections import Counter

import numpy as np

from figrepro.starter.by_category import turn_if_crowded
from figrepro.starter.draft import Draft, channel, literal
from figrepro.starter.groups import tell_apart
from figrepro.starter.roles import cell_values, levels, readable

_CHECKPOINTS_FOR_A_CURVE = 4
# So many tasks with one prefix are the subjects of one benchmark, which old files do not say.
_SUBJECTS = 10


def narrow_to_scores(draft: Draft) -> None:
    """Keep whole benchmarks, and for each the metric that most of them have."""
    if "" in draft.table.labels("group").names:
        draft.keep("group", [""])
    tasks = draft.table.labels("task").names
    prefixes = Counter(match[0] for task in tasks if (match := re.match(r"[^-_]+[-_]", task)))
    subjects = {prefix: count for prefix, count in prefixes.items() if count >= _SUBJECTS}
    if subjects and sum(subjects.values()) < len(tasks):
        draft.leave_out("task", [f"{prefix}*" for prefix in subjects])
    metrics, filters = _one_score_each(draft)
    draft.keep("metric", metrics)
    draft.keep("filter", filters)


def _one_score_each(draft: Draft) -> tuple[list[str], list[str]]:
    tasks, metrics, filters = (draft.table.labels(name).tolist() for name in ("task", "metric", "filter"))
    scores = list(zip(metrics, filters, strict=True))
    # A perplexity cannot share an axis with accuracies.
    unbounded = {metrics[row] for row in np.flatnonzero(np.abs(cell_values(draft.table, "value")) > 1)}
    popularity = Counter(score for score in scores if score[0] not in unbounded)
    if not popularity:
        popularity = Counter(dict(Counter(scores).most_common(1)))
    offered: dict[str, dict[tuple[str, str], None]] = {}
    for task, score in zip(tasks, scores, strict=True):
        if score in popularity:
            offered.setdefault(task, {})[score] = None
    chosen = [max(options, key=popularity.__getitem__) for options in offered.values()]
    metrics, filters = (list(dict.fromkeys(part)) for part in zip(*chosen, strict=True))
    if any(sum(m in metrics and f in filters for m, f in options) > 1 for options in offered.values()):
        (metric, filter_name), _ = popularity.most_common(1)[0]
        return [metric], [filter_name]
    return metrics, filters


def benchmarks(draft: Draft) -> None:
    # One model that was evaluated twice is told apart by its checkpoint, its shots, or else its file.
    names = ["task"]
    is_curve = levels(draft.table, "step") >= _CHECKPOINTS_FOR_A_CURVE
    x = "step" if is_curve else None
    for column in filter(draft.table.has, ("model", "revision", "shots", "path")):
        names += [column] if draft.count([*names, column], x) > draft.count(names, x) else []
    draft.set("kind", "curves" if is_curve else "bars")
    if is_curve:
        draft.set("x", "step")
    tell_apart(
        draft, names, ("series", "panel", "panel row") if is_curve else ("category", "series", "panel"), x
    )
    values, metrics = readable(draft.table, "value"), draft.table.labels("metric").names
    percent = bool(((values >= 0) & (values <= 1)).all())
    label = literal(metrics[0]) if len(metrics) == 1 else "Score"
    draft.set("y", channel("value", percent=percent, label=f"{label} (%)" if percent else label))
    if draft.repeats(names, x):
        draft.set("aggregate", "mean", "some scores have several rows")
    elif len(readable(draft.table, "stderr")):
        draft.set("band" if is_curve else "errorbars", {"error": "stderr"})
    if not is_curve:
        turn_if_crowded(draft, draft.table.labels("task").names)
