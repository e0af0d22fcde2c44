kind: curves
data: made_up_training.csv
x: {column: step, label: Step}
y: {column: loss, label: Loss}
series: optimiser
aggregate: mean
legend: top
insets:
  - zoom: {x: [3000, 4000], y: [0.7, 1.2]}
source: Made-up data
