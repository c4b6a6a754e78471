import { existsSync, mkdirSync, readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { dataFolder } from '../store/locations.ts';

const LIST = join(dataFolder, 'recent-projects.txt');
const LENGTH = 10;

/** Those that still exist, the latest first. */
export function recentProjects(): string[] {
  return existsSync(LIST)
    ? readFileSync(LIST, 'utf8')
        .split('\n')
        .filter((path) => existsSync(path))
    : [];
}

export function rememberProject(path: string): void {
  mkdirSync(dataFolder, { recursive: true });
  writeFileSync(LIST, [...new Set([path, ...recentProjects()])].slice(0, LENGTH).join('\n'));
}
