steps:
  - cavity: slope = slope * 1.2
  - cavity: slope = slope * 0.8
off_diagonal:
  - cavity.decay: slope = slope * 2  # of the order 1/M
  - cavity.decay: slope = slope * 0
diagnosis:
  - cavity.diagnosis: ordered = 0.5  # a blind guess
