import { decode, encode } from '@msgpack/msgpack';
import type { Api, DesktopBridge, Reply } from '#main/api/api.ts';

/** Present in the desktop app's page, and absent in a browser or a worker. */
export const desktop = (globalThis as { desktop?: DesktopBridge }).desktop;

export type Call = DesktopBridge['call'];

/** Calls the loopback server whose page is at `address`. */
function overHttp(address: string): Call {
  return async (method, request) => {
    // Chromium sends a large Blob several times faster than the same bytes as an array.
    const body = new Blob([encode(request, { ignoreUndefined: true })]);
    const response = await fetch(new URL(`api/${method}`, address), { method: 'POST', body }).catch(
      () => null,
    );
    if (!response)
      return {
        error:
          'Fieldbench has stopped serving this page. Start it again, and open its new address.',
      };
    return response.ok
      ? (decode(await response.arrayBuffer()) as Reply)
      : { error: await response.text() };
  };
}

/** The server's address, or the page's way of calling the desktop. */
export type Route = string | Call;

export function apiAt(route: Route): Api {
  const call = typeof route === 'string' ? overHttp(route) : route;
  const method = (name: string) => async (request: unknown) => {
    const reply = await call(name, request);
    if ('error' in reply) throw new Error(reply.error);
    return reply.value;
  };
  return new Proxy({} as Api, { get: (_, name) => method(String(name)) });
}

export const call: Call = desktop
  ? (method, request) => desktop.call(method, request)
  : overHttp(location.href);
export const api = apiAt(call);
