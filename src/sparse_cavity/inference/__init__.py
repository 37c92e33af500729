"""The cavity method applied to one data set: intervals and the choice of λ."""
