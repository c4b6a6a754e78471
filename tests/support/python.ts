import { spawnSync } from 'node:child_process';

/** A Python that has this module, if there is one. */
export function pythonWith(module) {
  return ['python3', '/usr/bin/python3'].find(
    (command) =>
      spawnSync(command, ['-c', `import importlib.util as u; assert u.find_spec("${module}")`])
        .status === 0,
  );
}
