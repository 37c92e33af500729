sharp_limit:
  - finite_size.fits: theory_alpha_c = theory_alpha_c + 0.01
  - finite_size.fits: width_slope = width_slope / 2
  - finite_size.excess: excess = excess + 0.002
