import { randomUUID } from 'node:crypto';
import cookie from '@fastify/cookie';
import rateLimit from '@fastify/rate-limit';
import Fastify, { type FastifyBaseLogger, type FastifyInstance, LogController } from 'fastify';
import { z } from 'zod';
import type { Clock } from '../clock.ts';
import { Refusal } from '../refusal.ts';
import type { Settings } from '../settings.ts';
import { invalidFields, sendProblem } from './problems.ts';
import { securityHeaders } from './security-headers.ts';

const SLOW_REQUEST_MS = 2000;

/** The HTTP server with no routes. Routes never see the path of BASE_URL: it is cut off on the way in. */
export async function createServer(settings: Settings, log: FastifyBaseLogger, clock: Clock): Promise<FastifyInstance> {
  const server = Fastify({
    loggerInstance: log,
    logController: new LogController({ disableRequestLogging: true }),
    genReqId: () => randomUUID(),
    trustProxy: settings.TRUST_PROXY ?? false,
    exposeHeadRoutes: false,
    requestTimeout: 120_000,
    frameworkErrors: sendProblem,
    rewriteUrl: settings.basePath ? ({ url = '/' }) => withoutBase(url, settings.basePath) : undefined,
  });
  server.removeContentTypeParser('text/plain');
  server.setValidatorCompiler<z.ZodType>(({ schema, httpPart = 'body' }) => (data: unknown) => {
    const result = schema.safeParse(data ?? {});
    return result.success ? { value: result.data } : { error: invalidFields(result.error, httpPart) };
  });
  server.setSerializerCompiler<z.ZodType>(
    ({ schema }) =>
      (data) =>
        JSON.stringify(z.encode(schema, data)),
  );
  server.setErrorHandler(sendProblem);
  server.setNotFoundHandler((request, reply) => sendProblem(new Refusal('not_found'), request, reply));

  const headers = securityHeaders(settings);
  server.addHook('onRequest', (request, reply, done) => {
    // Pages set their clock by the date, so it must be the clock that opens bookings and ends holds.
    reply.headers(headers).header('x-request-id', request.id).header('date', clock.now().toUTCString());
    done();
  });
  // The route's pattern is logged and never the address, which may hold a code or a name being searched for.
  server.addHook('onResponse', (request, reply, done) => {
    const ms = Math.round(reply.elapsedTime);
    if (ms > SLOW_REQUEST_MS || settings.LOG_LEVEL === 'debug') {
      request.log.info(
        { method: request.method, route: request.routeOptions.url, status: reply.statusCode, ms },
        'answered',
      );
    }
    done();
  });

  await server.register(cookie, { hook: false });
  await server.register(rateLimit, { global: false });
  return server;
}

function withoutBase(url: string, basePath: string): string {
  if (url.startsWith(`${basePath}/`)) return url.slice(basePath.length);
  return url === basePath || url.startsWith(`${basePath}?`) ? `/${url.slice(basePath.length)}` : url;
}
