kind: heatmap
data: data.csv
x: name
y: series
value: y
