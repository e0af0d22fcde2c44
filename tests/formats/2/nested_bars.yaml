kind: bars
data: made_up_speed.csv
category: {column: threads, group: workload}
y: {column: throughput, label: Gain in throughput (%)}
series: allocator
aggregate: mean
errorbars: sd
relative: {to: System, as: percent}
highlight: Ours
source: Made-up data
