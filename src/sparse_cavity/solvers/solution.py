"""The form that an answer takes. Quick to import: it needs no compiled code."""

from dataclasses import dataclass
from typing import Literal, get_args

from sparse_cavity.model.arguments import Array

Route = Literal[
    "zero",
    "linear",
    "cvxopt",
    "messages",
    "descent",
    "homotopy",
    "warm",
    "fallback",
    "gathered",
    "vector_messages",
    "gradient",
    "coordinates",
    "newton",
]
ROUTES: tuple[Route, ...] = get_args(Route)
"""Every value of `Solution.route`. New names go at the end, so a stored index keeps its meaning."""


@dataclass(frozen=True)
class Solution:
    """A certified minimiser.

    Attributes
    ----------
    x
        The minimiser.
    residual
        The certificate: the largest violation of the optimality conditions, relative to λ1.
    dual
        (y − Hx)/σ², or under the constraint its Lagrange multiplier.
    route
        What found the answer. "cvxopt", "messages" and "descent" name the guess that the exact
        finishing step started from, and "warm" is the answer to the previous problem. "homotopy"
        followed the whole path from zero, which also stands in for a guess that did not converge.
        "zero" is λ1 at or above λ_max, and "linear" is λ1 = 0. "fallback" is the slow second
        attempt, after the first failed its certificate. "gathered" is the exact finish on some
        columns of a sparse or matrix-free H. "vector_messages", "gradient", "coordinates" and
        "newton" are the iterative methods, which run until the certificate passes.
    iterate
        CVXOPT's own last iterate, before the finishing step, whatever its status. None if CVXOPT
        did not run.
    intercept
        The constant b of the fit Hx + b. It is 0 unless an intercept was asked for.
    """

    x: Array
    residual: float
    dual: Array
    route: Route
    iterate: Array | None = None
    intercept: float = 0.0
