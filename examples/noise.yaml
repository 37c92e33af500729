# snakemake figures/noise.pdf --configfile examples/noise.yaml
# How λ1 trades false positives for false negatives, at three noise levels.
studies:
  noise:
    size: 400
    rho: 0.1
    alpha: 0.5
    prior: laplace
    sweep: {parameter: lambda1, values: [0.005, 0.015, 0.05, 0.15, 0.5, 1.5]}
    group: {parameter: noise_var, values: [0.001, 0.01, 0.1]}
    measure: [mse, false_positive_rate, false_negative_rate]
    trials: 50
