general_form:
  - penalties: theory_mse = theory_mse * (1 - 0.1 * (penalty == "huber"))
  - penalties: theory_mse = theory_mse * (1 + 0.15 * (penalty == "nonnegative"))
  - penalties.boundaries: theory_alpha_c = theory_alpha_c + 0.05 * (penalty == "box")
smoothing:
  - penalties.huber: theory_chi = theory_chi * 1.2
  - penalties.kink: chi = chi * 1.05
