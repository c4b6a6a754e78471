import { randomBytes } from 'node:crypto';
import { once } from 'node:events';
import type { Server } from 'node:http';
import type { AddressInfo } from 'node:net';
import { createAdaptorServer } from '@hono/node-server';
import { decode, encode } from '@msgpack/msgpack';
import { Hono, type MiddlewareHandler } from 'hono';
import { bodyLimit } from 'hono/body-limit';
import { timingSafeEqual } from 'hono/utils/buffer';
import { InputError, messageOf } from '#engine/errors.ts';
import { answerFor } from '../api/answer.ts';
import { page } from '../api/pages.ts';
import type { Project } from '../store/project.ts';
import { Downloads } from './downloads.ts';

export interface Serving {
  /** Its path is the secret token. Whoever has it has the project. */
  url: string;
  /** Leads to `url` once. A browser's command line is public, so it is started on this. */
  ticketUrl: string;
  close(): Promise<void>;
}

interface ServeOptions {
  port: number;
  example: boolean;
  pages: string;
}

const MAX_REQUEST_BYTES = 2 ** 27;

export async function serve(
  project: Project,
  { port, example, pages }: ServeOptions,
): Promise<Serving> {
  const [token, ticket] = [0, 1].map(() => randomBytes(24).toString('base64url'));
  const downloads = new Downloads();
  const answer = answerFor(project, {
    example,
    deliver: (name, write) => downloads.offer(name, write),
  });
  let ticketUsed = false;

  const app = new Hono()
    .use(ownPagesOnly)
    .get(`/${ticket}`, (context) => {
      if (ticketUsed)
        return context.text('This address has been used. Open the one that was printed.', 403);
      ticketUsed = true;
      return context.redirect(`/${token}/`);
    })
    .use(async (context, next) =>
      (await timingSafeEqual(token, context.req.path.split('/')[1]))
        ? next()
        : context.text('Open the whole address that fieldbench serve printed.', 403),
    )
    .get('/:token', (context) => context.redirect(`/${token}/`))
    .post('/:token/api/:method', bodyLimit({ maxSize: MAX_REQUEST_BYTES }), async (context) => {
      const reply = await answer(
        context.req.param('method'),
        decode(await context.req.arrayBuffer()),
      );
      return new Response(encode(reply, { ignoreUndefined: true }));
    })
    .get('/:token/downloads/:id', (context) => downloads.take(context.req.param('id')))
    .get('*', (context) => page(pages, context.req.path.slice(token.length + 2)))
    .onError((error, context) => context.text(messageOf(error), 400));

  const server = createAdaptorServer({ fetch: app.fetch, overrideGlobalObjects: false }) as Server;
  await once(server.listen(port, '127.0.0.1'), 'listening').catch((error: unknown) => {
    throw new InputError(
      `Port ${port} cannot be used (${messageOf(error)}). Choose another with --port.`,
    );
  });
  const origin = `http://127.0.0.1:${(server.address() as AddressInfo).port}`;
  return {
    url: `${origin}/${token}/`,
    ticketUrl: `${origin}/${ticket}`,
    async close() {
      server.close();
      server.closeAllConnections();
      await downloads.clear();
    },
  };
}

/** Stops DNS rebinding and calls from other pages. The port is free, as an SSH tunnel may change it. */
const ownPagesOnly: MiddlewareHandler = async (context, next) => {
  const host = context.req.header('Host') ?? '';
  const origin = context.req.header('Origin') ?? `http://${host}`;
  const own = /^(127\.0\.0\.1|localhost)(:\d+)?$/.test(host) && origin === `http://${host}`;
  return own ? next() : context.text('Only pages of this server may call it.', 403);
};
