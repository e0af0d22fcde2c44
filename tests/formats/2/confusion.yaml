kind: heatmap
data: made_up_predictions.csv
x: {column: prediction, label: Predicted}
y: {column: label, label: "True"}
aggregate: count
normalize: rows
colors: Blues
borders: white
source: Made-up data
aspect: equal
