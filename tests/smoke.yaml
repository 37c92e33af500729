# Every target at a small size:
#   snakemake extended --configfile tests/smoke.yaml --directory smoke
fig5_5: {size: 100, nonzeros: 15, ratios: [0, 0.8], alphas: [0.15, 0.25, 0.45, 0.9], trials: 60}
fig5_6: {size: 60, nonzeros: 9, offsets: [0, 0.4], lambdas: [0.1, 0.3], trials: 4}
fig5_7: {size: 60, nonzeros: 9, noise_vars: [0.01], lambdas: [0.1, 0.3], trials: 4}
universality: {gammas: [-0.5, 0, 1]}
elastic_net_boundary: {size: 60, nonzeros: 9, ratios: [0, 0.8], trials: 4}
phase_diagram: {size: 40, ratios: [0], rhos: [0.1, 0.4], trials: 4}
finite_size: {sizes: [40, 80], ratios: [0], trials: 6}
susceptibility: {size: 100, nonzeros: 15, alphas: [0.4, 0.7], lasso_lambda1: 0.3, trials: 4}
ridge: {size: 40, nonzeros: 6, alphas: [0.5, 1.5], lambda2s: [0.1], trials: 4}
temperature: {size: 30, nonzeros: 5, betas: [10, 100], sweeps: 20, trials: 3}
correlated: {size: 40, nonzeros: 6, column_correlations: [0.6], samples: 2, trials: 4}
ensembles: {size: 40, rhos: [0.2], ensembles: [partial_dct, orthonormal], trials: 4}
