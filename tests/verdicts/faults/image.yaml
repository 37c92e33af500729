picture:
  - image: theory_mse = theory_mse * 0.9
  - image: theory_mse = theory_mse * 1.1
