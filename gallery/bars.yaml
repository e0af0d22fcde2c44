kind: bars
data: ../figures_data/stacked_improvement.csv
category: benchmark
y: {column: total, label: Accuracy (%)}
series: model
labels: true
width: text
