kind: scatter
data: scatter.csv
source:
  citation: A text description of Ma et al., S²R (arXiv:2502.12853)
  figure: 1
  note: Approximate. ../scatter.yaml has the published numbers.

title: MATH500
x: {column: data_size, label: Data Size (log₁₀), scale: log, limits: [1e3, 1e8], format: exponent, minor_ticks: false}
y: {column: accuracy, label: Accuracy (%), limits: [76, 86], ticks: [76, 78, 80, 82, 84, 86]}
series: model
width: 5.5in
frame: box
legend: right
styles:
  "*": {marker: circle, marker_size: 6}
  Qwen2.5-Math-7B-S²R-ORL (ours): "#2ca02c"
  Qwen2.5-Math-7B-Instruct: "#f28cc4"
  Eurus-2-7B-PRIME: "#ff7f0e"
  rStar-Math-7B: "#1f77b4"
  Qwen2.5-7B-SimpleRL-Zero: "#7b3fa0"
waive: [greyscale, color-vision]  # The description tells the models apart by colour alone.

caption: Accuracy on MATH500 against training data, with approximate values from a description.
numbers:
  lead: y("*(ours)") - max(y(without="*(ours)"))
  data_ratio: x("Qwen2.5-Math-7B-Instruct") / x("*(ours)")
  r: {value: "correlation(log10(x()), y())", format: .2f}
claims:
  - {says: S²R is the most accurate, check: 'rank(y("*(ours)"), y()) == 1'}
  - {says: S²R is 7% more accurate than the next best, check: lead == 7, refuted: true}
  - {says: S²R uses 2.5 times less data than the next best, check: data_ratio == 2.5, refuted: true}
  - {says: Data size and accuracy correlate at −0.85, check: r == -0.85, refuted: true}
