convexity:
  - fig2_1: penalty = penalty ** 0.9
