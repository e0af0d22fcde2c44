kind: trend
x: x
y: y
series: s
highlight: b
data: figure.csv
