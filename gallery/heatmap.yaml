kind: heatmap
data: ../figures_data/stacked_improvement.csv
x: {column: benchmark, label: ""}
y: {column: model, label: ""}
value: {column: total, label: Accuracy (%)}
width: 0.8
