"""Levenberg-Marquardt in float64 as MATLAB does it, with J'J and Cholesky on OpenBLAS."""

import numpy as np
from scipy import linalg
from workload import start_layers


def prepare(work, inputs, targets):
    # Each layer is one matrix whose last row is the bias, and sees a last column of ones.
    matrices = [np.vstack(layer) for layer in start_layers(work.sizes, np.float64)]
    start = np.concatenate(matrices, axis=None)
    edges = np.cumsum([0] + [matrix.size for matrix in matrices])
    parts = [(slice(edges[k], edges[k + 1]), matrix.shape) for k, matrix in enumerate(matrices)]
    ones = np.ones((work.rows, 1))
    first = np.hstack([inputs, ones])
    jacobian = np.empty((work.rows, start.size))

    def run(weights):
        """What each layer sees, and the errors."""
        seen = [first]
        for part, shape in parts:
            sums = seen[-1] @ weights[part].reshape(shape)
            if len(seen) < len(parts):
                seen.append(np.hstack([np.tanh(sums), ones]))
        return seen, sums.ravel() - targets

    def fill_jacobian(weights, seen):
        deltas = ones
        for depth in reversed(range(len(parts))):
            part, shape = parts[depth]
            outer = np.einsum("ri,ru->riu", seen[depth], deltas)
            jacobian[:, part] = outer.reshape(work.rows, -1)
            if depth:
                slopes = 1 - np.square(seen[depth][:, :-1])
                deltas = slopes * (deltas @ weights[part].reshape(shape)[:-1].T)

    def fit():
        weights, damping = start, 1e-3
        seen, errors = run(weights)
        for _ in range(work.epochs):
            fill_jacobian(weights, seen)
            curvature, slope = jacobian.T @ jacobian, errors @ jacobian
            accepted = False
            while not accepted and damping < 1e10:
                damped = curvature + damping * np.identity(start.size)
                factor, failed = linalg.lapack.dpotrf(damped, clean=False)
                if not failed:
                    moved = weights - linalg.lapack.dpotrs(factor, slope)[0]
                    new_seen, new_errors = run(moved)
                    if accepted := new_errors @ new_errors < errors @ errors:
                        weights, seen, errors = moved, new_seen, new_errors
                damping *= 0.1 if accepted else 10
        return weights

    return fit
