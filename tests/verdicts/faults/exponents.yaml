slopes:
  - exponents: theory = thesis
  - exponents: theory = theory * 1.1
elastic_net:
  - exponents.windows: simulated = thesis
  - exponents.windows: theory = 1.5
collapse:
  - exponents.collapse_fit: power = 1
  - exponents.collapse_fit: theory_power = 1.45
classes:
  - exponents.scaling: slope = -1  # one class for every prior
  - exponents.scaling: slope = -1 + (method == "basis_pursuit")  # two for every prior
proposition_1:
  - exponents.proposition: theory_mse = theory_mse * 0.9
  - exponents.proposition: theory_mse = theory_mse * 1.15
  - exponents.proposition: theory_mse = theory_mse * 1.04
  - exponents.proposition: theory_rho_hat = theory_rho_hat * 1.04
