boundary:
  - elastic_net_boundary: theory_alpha_c = theory_alpha_c + 0.02
  - elastic_net_boundary: theory_alpha_c = theory_alpha_c - 0.02
parametric_form:
  - fig5_2: alpha_5_27 = 1.000001 * alpha_5_27
  - fig5_2: rho_5_28 = 1.000001 * rho_5_28
sparse_limit:
  - fig5_2: alpha_5_29 = 1.05 * alpha_5_29
  - fig5_2: rho_5_29 = rho_5_29 * tau_c
  - fig5_2: alpha_c = 1.25 * alpha_c
