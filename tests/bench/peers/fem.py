"""Elasticity in CuPy, in f64: triplets to CSR, then conjugate gradients with a diagonal preconditioner.

Usage: fem.py FOLDER NODES_PER_ELEMENT. It reads a steel mesh, its held unknowns and its forces from
there, writes x, and prints the milliseconds of assembly and of the solve, and the iterations. The
elements' own matrices are worked out beforehand, and are not timed.
"""
import itertools
import sys

import cupy
import numpy
from cg import load, median_ms, solve
from cupyx.scipy import sparse

MODULUS, RATIO = 210000, 0.3
LAMBDA, MU = MODULUS * RATIO / (1 + RATIO) / (1 - 2 * RATIO), MODULUS / 2 / (1 + RATIO)


def brick():
    corners = numpy.array([(x, y, z) for z in (-1, 1) for x, y in ((-1, -1), (1, -1), (1, 1), (-1, 1))])
    for point in itertools.product((-(3**-0.5), 3**-0.5), repeat=3):
        factors = 1 + corners * point
        yield 1, corners * factors.prod(1, keepdims=True) / factors / 8


def tetrahedron():
    slopes = numpy.vstack([-numpy.ones(3), numpy.eye(3)])
    edges = (0, 1), (1, 2), (2, 0), (0, 3), (1, 3), (2, 3)
    for shares in (5 - 5**0.5) / 20 + numpy.eye(4) / 5**0.5:
        middles = [4 * (shares[a] * slopes[b] + shares[b] * slopes[a]) for a, b in edges]
        yield 1 / 24, numpy.vstack([(4 * shares - 1)[:, None] * slopes, middles])


nodes = int(sys.argv[2])
elements = load("elements", "i4").reshape(-1, nodes)
positions = load("positions", "f8").reshape(-1, 3)[elements]
forces, held = load("forces", "f8"), load("held", "i4")
outer = 0
for weight, natural in brick() if nodes == 8 else tetrahedron():
    natural = cupy.asarray(natural)
    jacobian = cupy.einsum("eai,aj->eij", positions, natural)
    gradients = natural @ cupy.linalg.inv(jacobian)
    outer += cupy.einsum("e,eai,ebj->eaibj", weight * cupy.linalg.det(jacobian), gradients, gradients)
trace = cupy.einsum("eaibi->eab", outer)[:, :, None, :, None] * cupy.eye(3)[:, None, :]
stiffness = LAMBDA * outer + MU * (outer.swapaxes(2, 4) + trace)

unknowns = (3 * elements[:, :, None] + cupy.arange(3, dtype="i4")).reshape(len(elements), -1)
rows, columns = (each.ravel() for each in cupy.broadcast_arrays(unknowns[:, :, None], unknowns[:, None, :]))
free = cupy.ones(len(forces), bool)
free[held] = False
values = stiffness.ravel() * ((free[rows] & free[columns]) | (rows == columns))
shape = len(forces), len(forces)

assembly, matrix = median_ms(lambda: sparse.coo_matrix((values, (rows, columns)), shape).tocsr())
solving, (x, iterations) = median_ms(lambda: solve(matrix, forces * free))
x.get().tofile(f"{sys.argv[1]}/x")
print(assembly, solving, iterations)
