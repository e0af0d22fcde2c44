"""Prints the seconds that one step takes, without starting Python or importing: WHO STEP FILE"""

import os
import sys
import time
from contextlib import redirect_stdout
from pathlib import Path

who, step, file = sys.argv[1:]

if (who, step) == ("figrepro", "read"):
    import pyarrow.csv
    import pyarrow.json  # noqa: F401

    from figrepro.tables.read import ReadOptions, read_files

    def timed() -> object:
        y = "loss" if file.endswith(".jsonl") else "value"
        table = read_files([file], Path(), ReadOptions(wanted=("run", "step", y)))
        return table.labels("run"), table.numbers("step"), table.numbers(y)

elif (who, step) == ("figrepro", "print"):
    from figrepro.cli import commands

    def timed() -> object:
        with open(os.devnull, "w") as sink, redirect_stdout(sink):
            return commands(["values", file], standalone_mode=False)

elif step == "read":
    import pandas as pd

    def timed() -> object:
        return pd.read_json(file, lines=True) if file.endswith(".jsonl") else pd.read_csv(file)

else:
    import figrepro

    values = figrepro.load(file).values()

    def timed() -> object:
        return values.to_csv(os.devnull, index=False)


start = time.perf_counter()
timed()
print(time.perf_counter() - start)
