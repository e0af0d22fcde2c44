"""The sampling curves in Altair: DATA STEM FORMAT"""

import sys

import altair as alt
import pandas as pd

data, stem, suffix = sys.argv[1:]
base = alt.Chart(pd.read_csv(data), width=110, height=130).encode(
    y=alt.Y("accuracy", title="Accuracy (%)").scale(zero=False), color="method"
)
curves = base.mark_line(point=True).encode(
    x=alt.X("samples", title="#Sampled Solutions").scale(type="log", base=2)
)
levels = base.mark_rule(strokeDash=[4, 2]).transform_filter("!isValid(datum.samples)")
(curves + levels).facet(column="benchmark").resolve_scale(y="independent").save(f"{stem}.{suffix}")
