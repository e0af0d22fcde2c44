kind: dots
data: made_up_seeds.csv
category: task
y: {column: accuracy, label: "Accuracy (%), with 95% interval"}
series: method
aggregate: mean
errorbars: ci95
direction: horizontal
source: Made-up data
