kind: curves
data: made_up_roc.csv
x: {column: false_positive_rate, label: False positive rate}
y: {column: true_positive_rate, label: True positive rate}
series: model
order: rows
aspect: equal
source: Made-up data
