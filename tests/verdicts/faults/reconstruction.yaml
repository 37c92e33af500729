least_l2_norm:
  - fig2_2: estimate = signal
least_l1_norm:
  - fig2_3: estimate = 0.9999 * estimate
