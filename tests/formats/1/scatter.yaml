kind: scatter
data: data.csv
x: {column: x, scale: log2}
y: y
series: series
label: name
size: other
pareto: upper left
highlight: b
