kind: curves
data: data.csv
x: x
y: y
panel: {column: panel, tags: true}
aggregate: mean
band: ci95
smooth: 0.5
reference_lines: {y: 3, label: Level}
venue: icml
