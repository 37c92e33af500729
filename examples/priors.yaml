# snakemake figures/priors.pdf --configfile examples/priors.yaml
# The prior does not move the transition of Basis Pursuit, but it shapes the error below it.
studies:
  priors:
    size: 400
    rho: 0.15
    lambda1: 1
    sigma2: 0
    sweep: {parameter: alpha, values: [0.25, 0.3, 0.35, 0.4, 0.425, 0.45, 0.5, 0.55]}
    group: {parameter: prior, values: [gaussian, rademacher, {name: power_law, gamma: -0.5}]}
    measure: [mse, recovery]
    trials: 50
