kind: curves
data: long.csv
x: x
y: y
smooth: {window: 5}
