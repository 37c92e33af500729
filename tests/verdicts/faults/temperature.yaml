thermal_averages:
  - temperature: theory_q = 1.2 * theory_q
  - temperature: theory_response = 1.1 * theory_response
cold_limit:
  - temperature.curves: theory_chi = 1.02 * theory_chi
