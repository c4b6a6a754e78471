import { z } from 'zod';
import { storeRequests, type Calls, type ProjectStore } from '#engine/project/store.ts';
import { editsSchema } from '#engine/weather/edits/schema.ts';

// The whole of what the window may ask. Electron's IPC and the loopback server both carry it.

const workbenchRequests = {
  session: z.object({}),
  exportOutput: z.object({ run: z.int(), file: z.string() }),
  exportWeather: z.object({ model: z.int(), edits: editsSchema }),
};

export interface Session {
  name: string;
  path: string;
  /** Whether an empty project should be given the example. */
  example: boolean;
}

/** Where a file went: to a path that the user chose, or to an address for the browser to fetch. */
export type Delivery = { saved: string } | { download: string } | null;

export type Api = ProjectStore &
  Calls<
    typeof workbenchRequests,
    { session: Session; exportOutput: Delivery; exportWeather: Delivery }
  >;

export const requests = { ...storeRequests, ...workbenchRequests };

/** Errors cross as plain data, since neither carrier keeps them intact. */
export type Reply = { value: unknown } | { error: string };

/** What the desktop's menus tell the window. */
export type MenuCommand =
  | { type: 'import'; files: { name: string; bytes: Uint8Array }[] }
  | { type: 'run' | 'cancel' | 'export-picture' };

/** What the preload script gives the window, as `window.desktop`. */
export interface DesktopBridge {
  call(method: string, request: unknown): Promise<Reply>;
  onCommand(listener: (command: MenuCommand) => void): void;
  openProject(file: File): void;
}
