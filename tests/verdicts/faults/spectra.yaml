other_matrices:
  - spectra: theory_mse = theory_mse * (1 + 0.15 * (rows == "random"))
  - spectra: theory_mse = theory_mse * (1 - 0.1 * (rows == "inverses"))
  - spectra.conditioned: theory_mse = theory_mse.min()  # the spectrum would not matter
fast_gaussian:
  - spectra.equivalence: quotient = quotient * 1.2
