cross_term:
  - elastic_net_boundary: alpha_c = printed_alpha_c  # the thesis is right
    fig5_4.crossings: mse = 0
  - elastic_net_boundary: theory_alpha_c = theory_alpha_c + 0.02
  - fig5_4.crossings: mse = 0
later_transition:
  - elastic_net_boundary: alpha_c = 1 - alpha_c
