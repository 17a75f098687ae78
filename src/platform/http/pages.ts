import { readFile } from 'node:fs/promises';
import { join } from 'node:path';
import { fileURLToPath } from 'node:url';
import staticFiles from '@fastify/static';
import escapeHtml from 'escape-html';
import type { FastifyReply } from 'fastify';
import { Id } from '../../contract/common.ts';
import type { Db } from '../database/database.ts';
import type { Platform } from '../platform.ts';
import { Refusal } from '../refusal.ts';
import { securityHeaders } from './security-headers.ts';
import { zoneRoute } from './zone-route.ts';

// As deep below the package's root in src/ as in dist/.
const BUILD = fileURLToPath(new URL('../../../dist/web', import.meta.url));

/** Serves the web app. Any path outside the API that does not name a file is a page, which the browser routes. */
export async function installPages({ server, api, settings, db }: Platform): Promise<void> {
  zoneRoute(api);

  async function sendPage(reply: FastifyReply, entry: 'visitor' | 'staff'): Promise<string> {
    const html = await readFile(join(BUILD, `${entry}.html`), 'utf8');
    reply.type('text/html; charset=utf-8').header('cache-control', 'no-cache');
    return html.replace('<head>', `<head><base href="${escapeHtml(settings.basePath)}/" />`);
  }

  // An asset's name holds a hash of its content.
  await server.register(async (assets) => {
    await assets.register(staticFiles, {
      root: join(BUILD, 'assets'),
      prefix: '/assets/',
      preCompressed: true,
      index: false,
      immutable: true,
      maxAge: '1y',
      suppressWarning: true,
    });
  });

  server.get('/widget.js', async (_request, reply) => {
    const script = await readFile(join(BUILD, 'widget.js'));
    return reply
      .type('text/javascript; charset=utf-8')
      .headers({ 'cache-control': 'max-age=3600', 'cross-origin-resource-policy': 'cross-origin' })
      .send(script);
  });

  server.get<{ Params: { eventId: string } }>('/embed/:eventId', async (request, reply) => {
    const origins = await embedOrigins(db, request.params.eventId);
    reply.removeHeader('x-frame-options').headers(securityHeaders(settings, origins));
    return sendPage(reply, 'visitor');
  });

  server.route<{ Params: { '*': string } }>({
    method: ['GET', 'HEAD'],
    url: '/*',
    handler({ params: { '*': path } }, reply) {
      if (/^api(\/|$)|\./.test(path)) throw new Refusal('not_found');
      return sendPage(reply, /^staff(\/|$)/.test(path) ? 'staff' : 'visitor');
    },
  });
}

async function embedOrigins(db: Db, eventId: string): Promise<string[]> {
  if (!Id.safeParse(eventId).success) return [];
  const event = await db.selectFrom('events').select('embedOrigins').where('id', '=', eventId).executeTakeFirst();
  return event?.embedOrigins ?? [];
}
