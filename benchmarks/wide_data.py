"""Writes made-up data and a spec for a case with many runs, labels, categories or rows: CASE SIZE"""

import sys
from pathlib import Path

import numpy as np
import pyarrow as pa
import pyarrow.csv

case, size = sys.argv[1], int(sys.argv[2])
random = np.random.default_rng(0)
rows = np.arange(size)
if case == "runs":
    steps = random.integers(1, 200, (size, 2000)).cumsum(axis=1).ravel()
    columns = {
        "run": rows.repeat(2000),
        "x": steps,
        "y": np.exp(-steps / 1e5) + random.normal(0, 0.05, len(steps)),
    }
    keys = "kind: curves\nx: x\ny: y\nruns: run\naggregate: mean\nband: sd"
elif case == "labels":
    columns = {"name": [f"m{row}" for row in rows], "x": random.random(size), "y": random.random(size)}
    keys = "kind: scatter\nx: x\ny: y\nlabel: name\nwidth: text"
elif case == "categories":
    columns = {"name": [f"m{row}" for row in rows], "y": random.random(size)}
    keys = "kind: bars\ncategory: name\ny: y"
else:
    columns = {"group": np.array(list("abcd"))[rows % 4], "x": rows // 4, "y": random.normal(6 + rows % 4, 1)}
    by_kind = {
        "histogram": "x: y\nseries: group",
        "ecdf": "x: y\nseries: group",
        "area": "x: x\ny: y\nseries: group",
    }
    keys = f"kind: {case}\n" + by_kind.get(case, "category: group\ny: y")
columns["y"] = columns["y"].round(5)
pyarrow.csv.write_csv(pa.table(columns), f"{case}-{size}.csv", pyarrow.csv.WriteOptions(quoting_style="none"))
Path(f"{case}-{size}.yaml").write_text(f"{keys}\ndata: {case}-{size}.csv\n")
