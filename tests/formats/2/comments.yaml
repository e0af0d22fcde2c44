kind: curves
data: |
  day,score
  2024-03-01,1
  2024-03-02,3
  2024-03-04,2
x: day
y: score
numbers: {top: max(y())}
annotations:
  - {text: "Up to {top}", at: [2024-03-03, 2.8], to: [2024-03-02, 3]}
reference_lines: {x: 2024-03-03}
