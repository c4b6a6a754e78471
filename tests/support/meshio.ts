import { execFileSync } from 'node:child_process';
import { pythonWith } from './python.ts';

const python = pythonWith('meshio');

/** Tests that ask meshio for a second opinion are skipped without it. */
export const hasMeshio = python !== undefined;

/** What meshio reads from a file. It also saves copies, each with its options for `meshio.write`. */
export function readByMeshio(path, copies = {}) {
  const script = `
import json, sys, meshio
mesh = meshio.read(sys.argv[1])
print(json.dumps({
    "points": mesh.points.ravel().tolist(),
    "cells": [[block.type, block.data.ravel().tolist()] for block in mesh.cells],
    "pointData": {name: values.tolist() for name, values in mesh.point_data.items()},
    "cellData": {name: [int(v) for block in blocks for v in block] for name, blocks in mesh.cell_data.items()},
}))
for path, options in json.loads(sys.argv[2]).items():
    meshio.write(path, mesh, **options)`;
  const words = ['-c', script, path, JSON.stringify(copies)];
  return JSON.parse(execFileSync(python, words, { stdio: 'pipe' }));
}
