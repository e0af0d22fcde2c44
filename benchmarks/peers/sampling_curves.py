"""The sampling curves, as an author would script them: DATA STEM FORMAT..."""

import sys

import matplotlib.pyplot as plt
import pandas as pd

data, stem, *formats = sys.argv[1:]
plt.rcParams.update({"pdf.fonttype": 42, "font.size": 9})
table = pd.read_csv(data)

figure, panels = plt.subplots(1, 4, figsize=(7.3, 2.9), layout="constrained")
colors = {name: f"C{index}" for index, name in enumerate(table.method.unique())}
for axes, (benchmark, rows) in zip(panels, table.groupby("benchmark", sort=False), strict=True):
    for method, curve in rows.groupby("method", sort=False):
        if curve.samples.isna().all():
            axes.hlines(curve.accuracy, 1, 64, colors[method], "dashed", label=method)
        else:
            axes.plot(curve.samples, curve.accuracy, "o-", color=colors[method], label=method)
    axes.set_xscale("log", base=2)
    axes.set_xticks([2**power for power in range(7)], [2**power for power in range(7)])
    axes.set(title=benchmark, xlabel="#Sampled Solutions")
panels[0].set_ylabel("Accuracy (%)")
figure.legend(*panels[0].get_legend_handles_labels(), loc="outside upper center", ncols=2, frameon=False)
for suffix in formats:
    figure.savefig(f"{stem}.{suffix}", dpi=300)
