caption_slope:
  - fig5_7.fit: slope = literal_slope
missing_alpha:
  - fig5_7: rho_hat = rho_hat_5_44  # the thesis is right
  - fig5_7: theory_rho_hat = theory_rho_hat + 0.02
minimum_above:
  - fig5_7.around: rise = rise - 2 * rise * (side == "left")
minimum_at_the_boundary:
  - fig5_7.around: rise = rise - 2 * rise * (side == "left")  # the paper is right
  - fig5_7.around: theory_rise = 1.5 * theory_rise
