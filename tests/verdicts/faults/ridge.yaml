singular_values:
  - ridge: spectrum_mse = 1.000001 * spectrum_mse
  - ridge: theory_mse = 1.1 * theory_mse; spectrum_mse = theory_mse
gaussian_estimate:
  - ridge.scatter_fit: theory_mean = 1.1 * theory_mean
  - ridge.scatter_fit: theory_variance = 1.1 * theory_variance
  - ridge.scatter_fit: kolmogorov_distance = 0.03
