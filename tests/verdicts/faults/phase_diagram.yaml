jump:
  - phase_diagram.centres: theory_alpha_c = theory_alpha_c + 0.02
