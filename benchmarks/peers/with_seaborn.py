"""The sampling curves in seaborn: DATA STEM FORMAT"""

import sys

import pandas as pd
import seaborn as sns

data, stem, suffix = sys.argv[1:]
sns.set_theme(style="ticks", rc={"pdf.fonttype": 42})
table = pd.read_csv(data)
levels = table[table.samples.isna()]
table = pd.concat([table.dropna(), levels.assign(samples=1), levels.assign(samples=64)], ignore_index=True)
grid = sns.relplot(
    table,
    x="samples",
    y="accuracy",
    hue="method",
    col="benchmark",
    kind="line",
    marker="o",
    height=2.5,
    facet_kws={"sharey": False},
)
grid.set(xscale="log").set_axis_labels("#Sampled Solutions", "Accuracy (%)").savefig(f"{stem}.{suffix}")
