"""CuPy's conjugate gradients in f64, on cuSPARSE, with a diagonal preconditioner.

Usage: cg.py FOLDER. It reads a CSR matrix and b from there, and prints milliseconds and iterations.
"""
import sys
import time

import cupy
import numpy
from cupyx.scipy import sparse
from cupyx.scipy.sparse.linalg import LinearOperator, cg

TOLERANCE = {"rtol" if int(cupy.__version__.split(".")[0]) >= 14 else "tol": 1e-8}


def load(name, kind):
    return cupy.asarray(numpy.fromfile(f"{sys.argv[1]}/{name}", kind))


def median_ms(task):
    """Of three runs after a first, with the last one's result."""
    times = []
    for _ in range(4):
        cupy.cuda.Device().synchronize()
        start = time.perf_counter()
        result = task()
        cupy.cuda.Device().synchronize()
        times.append(1000 * (time.perf_counter() - start))
    return sorted(times[1:])[1], result


def solve(matrix, b):
    inverse = 1 / matrix.diagonal()
    scaling = LinearOperator(matrix.shape, matvec=lambda r: inverse * r, dtype="f8")
    iterations = []
    x, _ = cg(matrix, b, M=scaling, callback=lambda _: iterations.append(0), **TOLERANCE)
    return x, len(iterations)


if __name__ == "__main__":
    b = load("b", "f8")
    matrix = sparse.csr_matrix((load("values", "f8"), load("columnIndices", "i4"), load("rowStarts", "i4")))
    milliseconds, (x, iterations) = median_ms(lambda: solve(matrix, b))
    assert cupy.linalg.norm(b - matrix @ x) <= 2e-8 * cupy.linalg.norm(b)
    print(milliseconds, iterations)
