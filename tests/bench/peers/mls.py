"""Moving least squares of degree 2 with 20 neighbours: CuPy's KDTree, and a batched solve in f32.

Usage: mls.py FOLDER DIMENSION. It reads points, values and queries from there, writes the estimates,
and prints the milliseconds of the search, with its tree built, and of the fit.
"""
import sys

import cupy
from cupyx.scipy.spatial import KDTree

from cg import load, median_ms

NEIGHBOURS = 20


def search(points, queries):
    return KDTree(points).query(queries, k=NEIGHBOURS + 1)


def fit(points, values, queries, distances, members):
    reach = distances[:, NEIGHBOURS:].astype("f4")
    r = distances[:, :NEIGHBOURS].astype("f4") / reach
    near = members[:, :NEIGHBOURS]
    t = (points[near] - queries[:, None]) / reach[:, :, None]
    axes = [t[..., axis] for axis in range(t.shape[-1])]
    products = [a * b for place, a in enumerate(axes) for b in axes[: place + 1]]
    basis = cupy.stack([cupy.ones_like(r), *axes, *products], axis=-1)
    weighted = (basis * ((1 - r) ** 4 * (4 * r + 1))[:, :, None]).transpose(0, 2, 1)
    return cupy.linalg.solve(weighted @ basis, weighted @ values[near][:, :, None])[:, 0, 0]


if __name__ == "__main__":
    dimension = int(sys.argv[2])
    points, queries = (load(name, "f4").reshape(-1, dimension) for name in ("points", "queries"))
    values = load("values", "f4")
    searching, found = median_ms(lambda: search(points, queries))
    fitting, estimates = median_ms(lambda: fit(points, values, queries, *found))
    cupy.asnumpy(estimates).tofile(f"{sys.argv[1]}/estimates")
    print(searching, fitting)
