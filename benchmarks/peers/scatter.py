"""The scatter figure, as an author would script it: DATA STEM FORMAT..."""

import sys

import matplotlib.pyplot as plt
import pandas as pd

data, stem, *formats = sys.argv[1:]
plt.rcParams.update({"pdf.fonttype": 42, "font.size": 9})
table = pd.read_csv(data)

figure, axes = plt.subplots(figsize=(3.25, 2.5), layout="constrained")
for row in table.itertuples():
    axes.scatter(row.data_size, row.accuracy)
    axes.annotate(
        row.model, (row.data_size, row.accuracy), (0, 5), textcoords="offset points", ha="center", size=7
    )
axes.set(xscale="log", xlim=(1e3, 1e8), ylim=(76, 86), title="MATH500")
axes.set(xlabel="Data Size (log₁₀)", ylabel="Accuracy (%)")
axes.set_xticks([10**power for power in range(3, 9)], range(3, 9))
axes.minorticks_off()
axes.grid()
for suffix in formats:
    figure.savefig(f"{stem}.{suffix}", dpi=300)
