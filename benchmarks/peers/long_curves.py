"""Long training curves, as an author would script them: DATA STEM FORMAT..."""

import sys

import matplotlib.pyplot as plt
import pandas as pd

data, stem, *formats = sys.argv[1:]
plt.rcParams.update({"pdf.fonttype": 42, "font.size": 9})
table = pd.read_csv(data)

figure, axes = plt.subplots(figsize=(3.25, 2.4), layout="constrained")
for run, curve in table.groupby("run", sort=False):
    axes.plot(curve.step, curve.loss, label=run)
axes.set(xlabel="step", ylabel="loss")
axes.legend(loc="upper right")
for suffix in formats:
    figure.savefig(f"{stem}.{suffix}", dpi=300)
