"""The improvement bars, as an author would script them: DATA STEM FORMAT..."""

import sys

import matplotlib.pyplot as plt
import pandas as pd

data, stem, *formats = sys.argv[1:]
plt.rcParams.update({"pdf.fonttype": 42, "font.size": 9})
table = pd.read_csv(data)

figure, panels = plt.subplots(1, 5, figsize=(8.8, 2.8), sharey=True, layout="constrained")
colors = {"rStar": ("#d4eae0", "#629a90"), "Qwen 72B": ("#c7d9e9", "#dbc6e0")}
for axes, (benchmark, rows) in zip(panels, table.groupby("benchmark", sort=False), strict=True):
    for family, bars in rows.groupby("family", sort=False):
        pale, strong = colors[family]
        base = axes.barh(bars.model, bars.policy, 1, color=pale, edgecolor="k", label=f"{family} policy")
        gains = bars.total - bars.policy
        gain = axes.barh(
            bars.model, gains, 1, bars.policy, color=strong, edgecolor="k", label=f"{family} gain"
        )
        axes.bar_label(base, label_type="center", color="#8c564b")
        axes.bar_label(gain)
    axes.set(title=benchmark, xlabel="Pass@1 accuracy (%)")
    axes.spines[["top", "right"]].set_visible(False)
panels[0].invert_yaxis()
figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=2, frameon=False)
for suffix in formats:
    figure.savefig(f"{stem}.{suffix}", dpi=300)
