import type { Socket } from 'node:net';
import type { FastifyInstance } from 'fastify';
import { breakOffDownload } from '../platform/http/downloads.ts';

const LOOK_EVERY_MS = 50;

/**
 * Closing waits for every connection. Node ends those that are idle at that moment, but not one whose request
 * finishes a moment later, nor one that a browser opened just in case. Either would hold a restart for a minute.
 * A download goes at its reader's pace, so it is not waited for.
 */
export function closeConnectionsOnceIdle(server: FastifyInstance): void {
  const sockets = new Set<Socket>();
  server.server.on('connection', (socket: Socket) => {
    sockets.add(socket);
    socket.once('close', () => sockets.delete(socket));
  });
  server.addHook('preClose', (done) => {
    const looking = setInterval(() => {
      server.server.closeIdleConnections();
      for (const socket of sockets) if (socket.bytesRead === 0) socket.destroy();
      for (const socket of sockets) breakOffDownload(socket);
      if (sockets.size === 0) clearInterval(looking);
    }, LOOK_EVERY_MS).unref();
    done();
  });
}
