basis_pursuit:
  - universality: measured = 1.01 * measured
classes:
  - universality: measured = measured + 0.1 * (method == "elastic_net")  # the thesis is right
  - universality: derived = derived + 0.01
best_lambda:
  - universality.best_lambda: measured = printed; from_grid = printed  # the thesis is right
  - universality.best_lambda: derived = derived + 0.01
  - universality.best_lambda: from_grid = printed
logarithmic_laws:
  - universality.gap_powers: power = power + 0.25 * (regime == "noise")
  - universality.gap_powers: power = power + 0.25 * (prior == "density")
gap_constant:
  - universality.gap: printed_log = printed_log / 2.1; corrected_log = printed_log
  - universality.gap: corrected_log = 1.1 * corrected_log
  - universality.gap: quadrature_log = 1.1 * quadrature_log
