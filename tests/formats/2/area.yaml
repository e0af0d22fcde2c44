kind: area
data: made_up_traffic.csv
x: {column: month, label: ""}
y: {column: requests, label: Requests (millions)}
series: client
source: Made-up data
