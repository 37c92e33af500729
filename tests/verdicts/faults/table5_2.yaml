entries:
  - table5_2: measured = measured + 0.01
  - table5_2: thesis = derived
  - table5_2: derived = thesis
