kind: scatter
data: made_up_models.csv
x: {column: cost, label: Cost per query (cents), scale: log}
y: {column: accuracy, label: Accuracy (%)}
x_errorbars: {error: cost_sd}
errorbars: {error: accuracy_sd}
color: {column: billions, label: Parameters (billions), scale: log}
label: model
highlight: Ours
pareto: {corner: upper left, shade: seagreen}
source: Made-up data
