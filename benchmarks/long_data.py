"""Writes four made-up noisy training curves, and a spec for them: ROWS [csv | jsonl | wandb.csv]"""

import csv
import sys
from pathlib import Path

import numpy as np
import pandas as pd

rows, layout = int(sys.argv[1]), (sys.argv[2:] or ["csv"])[0]
steps = np.arange(rows // 4)
noise = np.random.default_rng(0)
runs = [
    pd.DataFrame(
        {
            "run": f"run-{run}",
            "step": steps,
            "loss": 1 + 0.2 * run + 3 * np.exp(-5 * steps / len(steps)) + noise.normal(0, 0.05, len(steps)),
        }
    )
    for run in range(4)
]
table, data = pd.concat(runs).round(6), f"{rows}.{layout}"
if layout == "jsonl":
    table.to_json(data, orient="records", lines=True)
elif layout == "wandb.csv":
    # Each run logs at steps of its own, so that most cells are empty, as in a real export.
    table["Step"] = 4 * table.step + pd.factorize(table.run)[0]
    wide = table.pivot(index="Step", columns="run", values="loss")
    columns = {f"{run} - loss{bound}": wide[run] for run in wide for bound in ("", "__MIN", "__MAX")}
    pd.DataFrame(columns).to_csv(data, quoting=csv.QUOTE_ALL)
else:
    table.to_csv(data, index=False)
    Path(f"{rows}.yaml").write_text(f"kind: curves\ndata: {data}\nx: step\ny: loss\nseries: run\n")
