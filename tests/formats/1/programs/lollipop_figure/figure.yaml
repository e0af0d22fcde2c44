kind: lollipop
data: figure.csv
x: x
y: y
series: s
claims: [{says: Six, check: max(y()) == 6}]
