import { once } from 'node:events';
import { chmod, mkdir, rm } from 'node:fs/promises';
import { connect, createServer, type Socket } from 'node:net';
import { join } from 'node:path';
import { json } from 'node:stream/consumers';
import { hashOf } from '../ids.ts';
import { StartError } from '../settings.ts';

// The server has the embedded database to itself, so a shell command asks the server to do its work.

type Reply = { answer: unknown } | { refusal: string };

/** Only the owner of DATA_DIR can enter it. It is emptied at each start. */
export function controlDirectory(dataDir: string): string {
  return join(dataDir, 'control');
}

/** Call it while holding the directory's lock. Returns what stops it. */
export async function listenForCommands<Request>(
  dataDir: string,
  handle: (request: Request) => Promise<unknown>,
): Promise<() => Promise<void>> {
  const directory = controlDirectory(dataDir);
  await rm(directory, { recursive: true, force: true });
  await mkdir(directory, { mode: 0o700 });
  const server = createServer({ allowHalfOpen: true }, (socket) => void reply(socket, handle));
  atSocket(directory, (path) => server.listen(path));
  await once(server, 'listening');
  if (process.platform !== 'win32') await chmod(join(directory, SOCKET), 0o600);
  return async () => {
    await once(
      atSocket(directory, () => server.close()),
      'close',
    );
  };
}

/** The running server's answer, or null when no server is running. */
export async function askServer<Answer>(dataDir: string, request: unknown): Promise<{ answer: Answer } | null> {
  let socket: Socket;
  try {
    socket = atSocket(controlDirectory(dataDir), (path) => connect(path));
    await once(socket, 'connect');
  } catch {
    return null;
  }
  socket.write(`${JSON.stringify(request)}\n`);
  const reply = (await json(socket).catch(() => ({ refusal: 'The server stopped before it had finished.' }))) as Reply;
  if ('refusal' in reply) throw new StartError(reply.refusal);
  return reply as { answer: Answer };
}

async function reply<Request>(socket: Socket, handle: (request: Request) => Promise<unknown>): Promise<void> {
  socket.on('error', () => socket.destroy());
  let outcome: Reply;
  try {
    const [line] = (await once(socket, 'data', { signal: AbortSignal.timeout(5000) })) as [Buffer];
    outcome = { answer: await handle(JSON.parse(line.toString()) as Request) };
  } catch (error) {
    outcome = { refusal: (error as Error).message };
  }
  socket.end(JSON.stringify(outcome), () => socket.destroy());
}

const SOCKET = 'slotkeeper.sock';

/** A socket's path is silently cut at about 100 bytes, which DATA_DIR alone may pass. A relative one always fits. */
function atSocket<T>(directory: string, use: (path: string) => T): T {
  if (process.platform === 'win32') return use(`\\\\.\\pipe\\slotkeeper-${hashOf(directory)}`);
  const previous = process.cwd();
  process.chdir(directory);
  try {
    return use(SOCKET);
  } finally {
    process.chdir(previous);
  }
}
