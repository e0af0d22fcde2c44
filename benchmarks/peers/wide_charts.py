"""The cases of wide_data.py in plain matplotlib or seaborn, as a PDF: DATA STEM CASE"""

import sys

import matplotlib.pyplot as plt
import pandas as pd

data, stem, case = sys.argv[1:]
plt.rcParams["pdf.fonttype"] = 42
table = pd.read_csv(data)
figure, axes = plt.subplots(layout="constrained")
if case == "labels":
    axes.scatter(table.x, table.y)
    for row in table.itertuples():
        axes.annotate(row.name, (row.x, row.y))
elif case == "categories":
    axes.bar(table.name, table.y)
else:
    import seaborn as sns
    import seaborn.objects as so

    {
        "box": lambda: sns.boxplot(table, x="group", y="y"),
        "violin": lambda: sns.violinplot(table, x="group", y="y"),
        "dots": lambda: sns.stripplot(table, x="group", y="y", rasterized=True),
        "histogram": lambda: sns.histplot(table, x="y", hue="group"),
        "ecdf": lambda: sns.ecdfplot(table, x="y", hue="group"),
        "area": lambda: so.Plot(table, x="x", y="y", color="group").add(so.Area()).on(axes).plot(),
    }[case]()
figure.savefig(f"{stem}.pdf")
