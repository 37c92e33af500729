"""A test picture, and the orthonormal wavelet basis in which it is nearly sparse."""

import numpy as np

from sparse_cavity.model.arguments import Array


def scene(side: int) -> Array:
    """A `side` × `side` landscape in greys from 0 to 1, with gradients, edges and fine stripes."""
    down, across = (np.mgrid[:side, :side] + 0.5) / side
    from_sun = np.hypot(across - 0.76, down - 0.2)
    far = down > 0.5 + 0.07 * np.sin(7 * across) + 0.03 * np.sin(19 * across + 1)
    near = down > 0.72 + 0.04 * np.sin(4 * across + 2)
    furrows = np.sin(14 * (across - 0.6) / (np.abs(down - 0.45) + 0.05))
    wall = (np.abs(across - 0.27) < 0.13) & (np.abs(down - 0.68) < 0.1)
    roof = (down <= 0.58) & (down > 0.44 + 0.85 * np.abs(across - 0.27))
    windows = (np.abs(np.abs(across - 0.27) - 0.065) < 0.025) & (np.abs(down - 0.66) < 0.035)
    front_to_back = [
        (windows, 0.1),
        (roof, 0.15),
        (wall, 0.9 - 0.5 * (across - 0.14)),
        (near, 0.3 + 0.08 * furrows),
        (far, 0.2 + 0.4 * down),
        (from_sun < 0.08, 0.98),
    ]
    sky = 0.55 + 0.4 * down + 0.25 * np.exp(-((from_sun / 0.2) ** 2))
    shapes, greys = zip(*front_to_back, strict=True)
    return np.select(shapes, greys, default=sky)


def haar(picture: Array) -> Array:
    """The Haar coefficients of a square picture whose side is a power of 2, in the same shape."""
    coefficients, side = picture.copy(), len(picture)
    while side > 1:
        step = _haar_step(side)
        coefficients[:side, :side] = step @ coefficients[:side, :side] @ step.T
        side //= 2
    return coefficients


def inverse_haar(coefficients: Array) -> Array:
    """The picture with these Haar coefficients."""
    picture, side = coefficients.copy(), 2
    while side <= len(picture):
        step = _haar_step(side)
        picture[:side, :side] = step.T @ picture[:side, :side] @ step
        side *= 2
    return picture


def _haar_step(side: int) -> Array:
    """The sums of neighbouring pairs above their differences, as an orthogonal matrix."""
    pairs = np.eye(side // 2)
    return np.vstack([np.kron(pairs, [1, 1]), np.kron(pairs, [1, -1])]) / np.sqrt(2)
