effective_problem:
  - correlated: theory_mse = independent_mse  # the correlations do nothing
  - correlated: theory_mse = 1.15 * theory_mse
sparse_boundary:
  - correlated.boundary: alpha_c = printed_alpha_c  # the thesis is right
  - correlated.boundary: theory_alpha_c = 1.15 * theory_alpha_c
