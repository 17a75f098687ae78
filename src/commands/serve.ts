import { type App, createApp, openFoundation } from '../app.ts';
import { type Settings, StartError } from '../platform/settings.ts';
import { openEngine } from './open-engine.ts';

/** Under the half minute after which most supervisors kill. Whatever is cut off was never acknowledged. */
const SHUTDOWN_MS = 25_000;

export async function serve(settings: Settings, _options: { demo: boolean }): Promise<void> {
  const app = await createApp(await openFoundation(settings, await openEngine(settings)));
  await app.start();
  await listen(app);
  stopOnSignal(app);
  console.log(`Slotkeeper is running at ${settings.BASE_URL}`);
}

async function listen(app: App): Promise<void> {
  const { HOST, PORT } = app.platform.settings;
  try {
    await app.platform.server.listen({ host: HOST, port: PORT, backlog: 4096 });
  } catch (error) {
    await app.close();
    const notHere = `The setting HOST is wrong: ${HOST} is not an address of this machine. Give 127.0.0.1 or 0.0.0.0.`;
    const explanations: Record<string, string> = {
      EADDRINUSE: `Port ${PORT} is in use. Stop the program that has it, or set PORT to another number.`,
      EACCES: `This user may not listen on port ${PORT}. Set PORT to 1024 or above.`,
      EADDRNOTAVAIL: notHere,
      ENOTFOUND: notHere,
      EAI_AGAIN: notHere,
    };
    const explanation = explanations[(error as NodeJS.ErrnoException).code ?? ''];
    throw explanation ? new StartError(explanation) : error;
  }
}

/** A second signal changes nothing: under npm, one Ctrl+C arrives twice. */
function stopOnSignal(app: App): void {
  const { log } = app.platform;
  let stopping: Promise<never> | undefined;
  const stop = async (): Promise<never> => {
    log.info('stopping');
    setTimeout(() => {
      log.error('work under way did not finish in time');
      process.exit(1);
    }, SHUTDOWN_MS);
    await app.close();
    process.exit(0);
  };
  for (const signal of ['SIGINT', 'SIGTERM']) process.on(signal, () => void (stopping ??= stop()));
}
