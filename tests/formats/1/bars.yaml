kind: bars
data: data.csv
category: name
y: [y, other]
where: {series: a}
stack: true
labels: true
hatch: true
