kind: improvement
data: stacked_improvement.csv
source:
  citation: A text description of Guan et al., rStar-Math (arXiv:2501.04519v1)
  figure: 5
  note: Its Phi3.8B bar of College Math repeats Qwen 72B's. ../stacked_improvement.yaml has the published numbers.

category: model
base: policy
total: total
series: family
x: {label: Pass@1 accuracy (%)}
panel: {column: benchmark, columns: 5}
panels:  # The ticks of the described ranges. The axes run on where a bar is longer.
  MATH: {x: {ticks: [0, 50, 100]}}
  AIME 2024: {x: {ticks: [0, 20, 40]}}
  AMC 2023: {x: {ticks: [0, 50, 100]}}
  Olympiad Bench: {x: {ticks: [0, 25, 50]}}
  College Math: {x: {ticks: [0, 25, 50]}}

width: 8.8in
height: 2.8in
legend: top
labels: {format: .1f}
parts:
  rStar:
    base: {label: rStar Policy model, color: "#d4eae0"}
    gain: {label: rStar 7B PPM improvement, color: "#629a90"}
  Qwen 72B:
    base: {label: Qwen 72B Policy model, color: "#c7d9e9"}
    gain: {label: Qwen 72B ORM improvement, color: "#dbc6e0"}

caption: Accuracy of each policy model and what its reward model adds, with values from a description.
claims:
  - says: The ORM adds 0.2 points on MATH
    check: gain("MATH", "Qwen 72B") == 0.2
  - says: Every rStar-Math model gains substantially (say 5 points) on every benchmark
    check: min(gain("rStar")) >= 5
    refuted: true
  - says: The AIME 2024 bars fit an axis from 0 to 40
    check: max(total("AIME 2024")) <= 40
    refuted: true
