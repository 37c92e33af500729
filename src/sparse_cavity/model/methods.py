"""The names of the solvers, for the library, the config and the command alike."""

from typing import Literal, get_args

Method = Literal["auto", "homotopy", "cvxopt"]
METHODS: tuple[Method, ...] = get_args(Method)
