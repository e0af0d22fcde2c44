"""A plain matplotlib script, with made-up numbers."""

import matplotlib.pyplot as plt

samples = [16, 32, 64]
figure, axes = plt.subplots(figsize=(3.25, 2.2), layout="constrained")
axes.plot(samples, [52.5, 58.0, 61.25], "o-", label="ours")
axes.plot(samples, [48.0, 51.5, 53.0], "s--", label="baseline")
axes.set(title="Accuracy", xlabel="Samples")
axes.legend()
plt.rcParams["pdf.fonttype"] = 42
figure.savefig("results.pdf")
