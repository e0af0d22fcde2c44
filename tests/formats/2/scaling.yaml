kind: curves
data: made_up_sizes.csv
x: {column: flops, label: Compute (FLOPs), scale: log}
y: {column: loss, label: Loss, scale: log}
runs: parameters
layers:
  - kind: trend
    points: false
    fit:
      model: power
      floor: true
      of: frontier
      where: {flops: {min: 1e18}}
      extend: 1e23
      label: '$L = {floor:.2f} + {coefficient:.0f}\,C^{{slope:.3f}}$'
      style: black
numbers: {far: {value: predicted(1e23), format: .2f}}
caption: The frontier of the runs, extended, reaches a loss of {far} at 10²³ FLOPs.
source: Made-up data
