kind: trend
x: x
y: y
fit: power
data: figure.csv
