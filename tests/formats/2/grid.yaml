kind: histogram
data: made_up_seeds.csv
x: {column: accuracy, label: Accuracy (%)}
bins: 20
panel: {column: task, row: method}
height: 2.4in
source: Made-up data
