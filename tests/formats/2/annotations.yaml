kind: curves
data: made_up_training.csv
x: {column: step, label: Step}
y: {column: loss, label: Loss}
series: optimiser
aggregate: mean
legend: ends
annotations:
  - {x: [null, 500], text: Warm-up}
  - {from: {series: SGD, y: 1.6}, to: {series: Ours, y: same}, text: "{factor:.1f}× sooner"}
source: Made-up data
