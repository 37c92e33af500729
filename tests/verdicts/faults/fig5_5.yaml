error_curve:
  - fig5_5: finite_mse = theory_mse  # N does not matter
  - fig5_5: finite_mse = 1.25 * finite_mse
  - fig5_5: finite_mse = 0.8 * finite_mse
excess:
  - fig5_5: theory_mse = 2 * mse
