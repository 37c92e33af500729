# snakemake figures/tradeoff.pdf --configfile examples/tradeoff.yaml
# The LASSO trade-off of Su, Bogdan and Candès, "False discoveries occur early on the Lasso path"
# (arXiv:1511.01957), at M = N and K = N/5 without noise. No signal gets under their curve, and one
# whose nonzeros spread over many decades runs along it: the power law is within 0.004 of it.
studies:
  tradeoff:
    size: 1000
    rho: 0.2
    alpha: 1
    sweep: {parameter: lambda1, values: {from: 1e-9, to: 3, count: 40, scale: log}}
    group: {parameter: prior, values: [{name: power_law, gamma: -0.9}, gaussian, rademacher]}
    measure: false_discovery_proportion
    against: true_positive_proportion
    trials: 30
