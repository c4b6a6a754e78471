"""CuPy's conjugate gradients in f64, on cuSPARSE, with a diagonal preconditioner.

Usage: cg.py FOLDER. It reads a CSR matrix and b from there, and prints milliseconds and iterations.
"""
import sys
import time

import cupy
import numpy
from cupyx.scipy import sparse
from cupyx.scipy.sparse.linalg import LinearOperator, cg


def load(name, kind):
    return cupy.asarray(numpy.fromfile(f"{sys.argv[1]}/{name}", kind))


b = load("b", "f8")
matrix = sparse.csr_matrix((load("values", "f8"), load("columnIndices", "i4"), load("rowStarts", "i4")))
inverse = 1 / matrix.diagonal()
scaling = LinearOperator(matrix.shape, matvec=lambda r: inverse * r, dtype="f8")
tolerance = {"rtol" if int(cupy.__version__.split(".")[0]) >= 14 else "tol": 1e-8}

times = []
for _ in range(4):
    iterations = []
    cupy.cuda.Device().synchronize()
    start = time.perf_counter()
    x, _ = cg(matrix, b, M=scaling, callback=lambda _: iterations.append(0), **tolerance)
    cupy.cuda.Device().synchronize()
    times.append(1000 * (time.perf_counter() - start))
assert cupy.linalg.norm(b - matrix @ x) <= 2e-8 * cupy.linalg.norm(b)
print(sorted(times[1:])[1], len(iterations))
