import { join } from 'node:path';
import envPaths from 'env-paths';

/** The user's own folder for Fieldbench, by the conventions of their system. */
export const dataFolder = envPaths('fieldbench', { suffix: '' }).data;

/** The project that opens when none is named. */
export const defaultProject = join(dataFolder, 'My project.fieldbench');
