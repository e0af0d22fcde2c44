kind: scatter
data: scatter.csv
source:
  citation: "Ma et al., S²R: Teaching LLMs to Self-verify and Self-correct via Reinforcement Learning"
  url: https://arxiv.org/abs/2502.12853
  figure: 1
  note: Data sizes are sums of each model's training sets; the authors may have summed differently.

title: MATH500
x: {column: data_size, label: Data Size (log₁₀), scale: log, limits: [1e3, 1e8], format: exponent, minor_ticks: false}
y: {column: accuracy, label: Accuracy (%), limits: [76, 86], ticks: [76, 78, 80, 82, 84, 86]}
series: model
label: model
width: column
grid: both
frame: box
styles:
  "*": {marker: circle, marker_size: 6}
  Qwen2.5-Math-7B-S²R-ORL (ours): "#2ca02c"
  Qwen2.5-Math-7B-Instruct: "#f28cc4"
  Eurus-2-7B-PRIME: "#ff7f0e"
  rStar-Math-7B: "#1f77b4"
  Qwen2.5-7B-SimpleRL-Zero: "#7b3fa0"

caption: Accuracy on MATH500 against the amount of training data. S²R leads by {lead} points.
numbers:
  ours: y("Qwen2.5-Math-7B-S²R-ORL (ours)")
  lead: ours - max(y(without="Qwen2.5-Math-7B-S²R-ORL (ours)"))
  data_ratio: {value: x("Qwen2.5-Math-7B-Instruct") / x("Qwen2.5-Math-7B-S²R-ORL (ours)"), format: .0f}
claims:
  - says: S²R is the most accurate of the five, at 84.4%
    check: rank(ours, y()) == 1 and ours == 84.4
  - says: S²R leads the next best by 1.2 points
    check: lead == 1.2
  - says: The next best is trained on over 200 times as much data
    check: data_ratio > 200
