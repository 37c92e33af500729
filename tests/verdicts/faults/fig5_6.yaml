caption_slopes:
  - fig5_6.guides: slope = slope + 0.2
  - fig5_6.curves: slope = 0.9 * slope
