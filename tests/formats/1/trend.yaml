kind: trend
data: data.csv
x: x
y: y
series: series
fit: {model: power, label: "{slope:.2f}"}
styles: {a: {color: teal, marker: star}}
numbers: {top: max(y())}
claims: [{says: It rises, check: slope() > 0}]
