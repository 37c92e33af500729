"""Exact minimisers of the penalised least-squares problem, each with a certificate."""
