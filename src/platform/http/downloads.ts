import type { Socket } from 'node:net';
import type { Readable } from 'node:stream';
import type { FastifyReply } from 'fastify';

const STALLED_AFTER_MS = 300_000;

const downloading = new WeakSet<Socket>();

/** Answers with a file that is written while it is sent. If writing fails, the client sees a failed download. */
export function sendDownload(reply: FastifyReply, file: { name: string; type: string; bytes: Readable }): Readable {
  const response = reply.raw;
  const { socket } = reply.request.raw;
  reply.type(file.type).header('content-disposition', `attachment; filename="${file.name}"`);
  response.setTimeout(STALLED_AFTER_MS, () => breakOffDownload(socket));
  downloading.add(socket);
  response.once('close', () => downloading.delete(socket));
  return file.bytes.once('error', () => response.headersSent && breakOffDownload(socket));
}

/** A reset and not a close: HTTP/1.0, which a proxy may speak, takes a close for the end of the file. */
export function breakOffDownload(socket: Socket): void {
  if (downloading.delete(socket) && !socket.destroyed) socket.resetAndDestroy();
}
