any_matrix:
  - ensembles: difference = difference + 0.02 * (ensemble == "partial_dct")
any_prior:
  - ensembles.priors: ratio = 0.8 - ratio  # the same is claimed of Elastic Net
  - ensembles.priors: alpha_c = alpha_c + 0.03 * (prior == "uniform")
