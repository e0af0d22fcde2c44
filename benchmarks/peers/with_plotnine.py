"""The sampling curves in plotnine: DATA STEM FORMAT"""

import sys

import pandas as pd
import plotnine as p9

data, stem, suffix = sys.argv[1:]
table = pd.read_csv(data)
plot = (
    p9.ggplot(table.dropna(), p9.aes("samples", "accuracy", color="method"))
    + p9.geom_line()
    + p9.geom_point()
    + p9.geom_hline(p9.aes(yintercept="accuracy", color="method"), table[table.samples.isna()])
    + p9.scale_x_continuous(trans="log2")
    + p9.facet_wrap("benchmark", nrow=1, scales="free_y")
    + p9.labs(x="#Sampled Solutions", y="Accuracy (%)")
)
plot.save(f"{stem}.{suffix}", width=7.3, height=2.9, verbose=False)
