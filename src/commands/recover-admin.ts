import { openFoundation } from '../app.ts';
import { endFeed } from '../notices/calendar-feed.ts';
import { recoverAdmin } from '../people/recover-admin.ts';
import type { Settings } from '../platform/settings.ts';
import { openExistingEngine } from './open-engine.ts';
import { throughServer } from './through-server.ts';

export async function recover(settings: Settings, login: string | undefined): Promise<void> {
  const asked = await throughServer(settings, 'recover-admin', login);
  if (asked) return console.log(asked.answer);
  const foundation = await openFoundation(settings, await openExistingEngine(settings));
  try {
    console.log(await recoverAdmin(foundation, endFeed, login));
  } finally {
    await foundation.database.close();
  }
}
