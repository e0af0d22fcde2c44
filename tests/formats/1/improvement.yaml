kind: improvement
data: data.csv
category: name
base: y
total: other
series: series
labels: [base, total, gain]
