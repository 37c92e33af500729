# snakemake figures/matrices.pdf --configfile examples/matrices.yaml
# Elastic Net with noise on three kinds of matrix, each with a theory of its own.
studies:
  matrices:
    size: 400
    alpha: 0.6
    lambda1: 0.1
    ratio: 0.5
    noise_var: 0.01
    sweep: {parameter: rho, values: [0.05, 0.1, 0.2, 0.3, 0.4]}
    group:
      parameter: ensemble
      values: [rademacher, partial_dct, {name: gaussian, column_correlation: 0.7}]
    measure: [mse, rho_hat, chi]
    trials: 50
