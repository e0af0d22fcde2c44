kind: trend
data: length_accuracy.csv
source:
  citation: A text description of Kimi Team, Kimi k1.5 (arXiv:2501.12599)
  figure: 8
  note: Approximate, with two points a series. ../length_accuracy.yaml has the published numbers.

x: {column: mean_response_length, label: Mean Response Length (tokens), limits: [0, 5500]}
y: {column: accuracy, label: Accuracy}
slope: stated_slope
series: model_size
panel: {column: benchmark, columns: 2, repeat_labels: true}

legend: upper left
styles:
  "*": {marker: circle, dash: solid}
  Small Size: "#1f77b4"
  Large Size: "#ff7f0e"

caption: Accuracy against response length, with approximate points and stated slopes from a description.
claims:
  - says: Every stated slope is positive
    check: slope() > 0
  - says: The large model's slope is the steeper on MATH500
    check: slope("MATH500*", "Large Size") > slope("MATH500*", "Small Size")
    refuted: true
  - says: The small model's points on AIME2024 rise at the stated 9.00e-06
    check: (y("AIME*", "Small Size", at=5000) - y("AIME*", "Small Size", at=1000)) / 4000 == 9.00e-06
    refuted: true
  - says: No accuracy is below 0.3
    check: min(y()) >= 0.3
    refuted: true
