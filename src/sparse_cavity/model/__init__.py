"""What a problem is: priors, penalties and matrix ensembles."""
