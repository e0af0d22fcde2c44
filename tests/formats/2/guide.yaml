kind: scatter
data: ../1/data.csv
x: x
y: y
aspect: equal
annotations: [{diagonal: true}]
