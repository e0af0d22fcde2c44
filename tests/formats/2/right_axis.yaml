kind: bars
data: made_up_models.csv
category: model
y: {column: cost, label: Cost per query (cents)}
layers:
  - {kind: dots, y: {column: accuracy, label: Accuracy (%)}, axis: right, connect: true}
source: Made-up data
