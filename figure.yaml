kind: trend
x: x
y: y
fit: {degree: 4}
data: figure.csv
