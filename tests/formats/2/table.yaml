kind: table
data: made_up_results.csv
row: {column: Model, group: size}
value: "*"
best: {of: max, second: true, within_groups: true}
columns:
  Algebra: {group: Maths}
  Geometry: {group: Maths}
  Latency (ms): {best: min}
highlight: Ours
source: Made-up data
