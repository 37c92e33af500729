mean_susceptibility:
  - susceptibility: theory_chi = 1.15 * theory_chi
threshold_identity:
  - susceptibility.identity: from_threshold = 1.1 * from_threshold
two_phases:
  - susceptibility.phases: rho_hat = 0.95 * rho_hat
  - susceptibility.phases: rho_hat = alpha; rho_hat_se = 0
  - susceptibility.phases: threshold = threshold + 0.01
  - susceptibility.phases: threshold = 0; threshold_se = 0
gaussian_field:
  - susceptibility.field_fit: theory_sigma_xi = theory_sigma_xi * alpha ** 0.5  # the variance is q
  - susceptibility.field_fit: kolmogorov_distance = 0.03
