"""The names of the solvers, for the library, the config and the command alike."""

from typing import Literal, get_args

Method = Literal["auto", "homotopy", "cvxopt"]
METHODS: tuple[Method, ...] = get_args(Method)

# How λ is read off a curve of errors: at the least, or within one standard error of it.
Rule = Literal["min", "1se"]
RULES: tuple[Rule, ...] = get_args(Rule)
