basis_pursuit:
  - fig5_3.crossings: slope = 1e-4
  - fig5_3.crossings: channel_slope = 1e-4
  - fig5_3.crossings: alpha = 1.001 * alpha
elastic_net:
  - fig5_4.crossings: slope = 0.1; channel_slope = 0.1  # the thesis is right
  - fig5_4.crossings: channel_slope = 0.1
  - fig5_4.crossings: alpha = 1.001 * alpha
