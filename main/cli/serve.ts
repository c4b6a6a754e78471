import { once } from 'node:events';
import { resolve } from 'node:path';
import open from 'open';
import { InputError } from '#engine/errors.ts';
import { builtPages } from '../api/pages.ts';
import { serve } from '../serve/server.ts';
import { defaultProject } from '../store/locations.ts';
import { openProject } from '../store/project.ts';

interface ServeFlags {
  port?: string;
  open?: boolean;
  example?: boolean;
}

export async function serveUntilStopped(
  path: string | undefined,
  flags: ServeFlags,
  signal: AbortSignal,
): Promise<void> {
  const port = Number(flags.port ?? 0);
  if (!(Number.isInteger(port) && port >= 0 && port < 65536))
    throw new InputError(`"${flags.port}" is not a port number.`);
  const project = openProject(resolve(path ?? defaultProject), { create: true });
  const serving = await serve(project, {
    port,
    example: flags.example ?? false,
    pages: builtPages,
  });
  console.error(
    `Project: ${project.path}\nOpen this address, and keep it to yourself. Ctrl-C stops the server.`,
  );
  console.log(serving.url);
  if (flags.open)
    await open(serving.ticketUrl).catch(() => console.error('No browser could be started.'));
  if (!signal.aborted) await once(signal, 'abort');
  await serving.close();
  project.close();
}
