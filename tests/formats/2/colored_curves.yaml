kind: curves
data: made_up_sizes.csv
x: {column: flops, label: Compute (FLOPs), scale: log}
y: {column: loss, label: Loss}
color: {column: parameters, label: Parameters, scale: log}
source: Made-up data
