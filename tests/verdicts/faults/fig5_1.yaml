soft_threshold:
  - fig5_1: soft = 1.0001 * soft
