kind: subfigures
caption: The best run ends at {lowest}
alt: A long curve beside a table of counts.
numbers: {lowest: {value: 'min(smoothed())', format: .2f}}
widths: [2, 1]
subfigures:
  - {kind: curves, data: ../1/long.csv, x: x, y: y, smooth: {window: 5}, title: "**Long** *curve*", frame: box}
  - confusion.yaml
