"""Writes ROWS.csv, four made-up noisy training curves, and ROWS.yaml."""

import sys
from pathlib import Path

import numpy as np
import pandas as pd

rows = int(sys.argv[1])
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
pd.concat(runs).round(6).to_csv(f"{rows}.csv", index=False)
Path(f"{rows}.yaml").write_text(f"kind: curves\ndata: {rows}.csv\nx: step\ny: loss\nseries: run\n")
