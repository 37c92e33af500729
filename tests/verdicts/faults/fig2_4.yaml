geometry:
  - fig2_4: x1 = x1 + 0.01
