kind: box
data: made_up_seeds.csv
category: task
y: {column: accuracy, label: Accuracy (%)}
series: method
outliers: false
layers:
  - kind: dots
source: Made-up data
