import { execFile } from 'node:child_process';
import { mkdir, readFile, writeFile } from 'node:fs/promises';
import { join } from 'node:path';
import { promisify } from 'node:util';
import { expect, test } from 'vitest';
import { aFolder, slotkeeper, startServer } from '../support/process.ts';

const npm = (args, cwd) => promisify(execFile)('npm', args, { cwd });
const readJson = async (file) => JSON.parse(await readFile(file, 'utf8'));

/** The project's own locked versions, less what is only for development, so that npm's cache can supply them all. */
async function lockFor(dependencies) {
  const { packages } = await readJson('package-lock.json');
  const { version, dependencies: ours, bin } = packages[''];
  const needed = Object.entries(packages).filter(([, entry]) => !entry.dev);
  const slotkeeper = { version, resolved: dependencies.slotkeeper, dependencies: ours, bin };
  return {
    lockfileVersion: 3,
    packages: { ...Object.fromEntries(needed), '': { dependencies }, 'node_modules/slotkeeper': slotkeeper },
  };
}

test(
  'installed from its tarball, it serves the demo, takes a booking and backs itself up',
  { timeout: 240_000 },
  async () => {
    const cwd = join(await aFolder(), 'a folder with spaces');
    await mkdir(cwd);
    const [{ filename }] = JSON.parse((await npm(['pack', '--json', `--pack-destination=${cwd}`])).stdout);
    const dependencies = { slotkeeper: `file:${filename}` };
    await writeFile(join(cwd, 'package.json'), JSON.stringify({ dependencies }));
    await writeFile(join(cwd, 'package-lock.json'), JSON.stringify(await lockFor(dependencies)));
    await npm(['install', '--prefer-offline', '--no-audit', '--no-fund'], cwd);

    const installed = { command: [join(cwd, 'node_modules/.bin/slotkeeper')], cwd };
    const server = await startServer({ ...installed, args: ['--demo'], env: { DATA_DIR: '' } });
    const page = await (await fetch(server.url)).text();
    const [, script] = /<script[^>]* src="([^"]+)"/.exec(page);
    expect((await fetch(new URL(script, server.url))).status).toBe(200);

    const [, code] = /(\S+) +visitor /.exec(server.output());
    const visitor = server.as((await server.nobody.ok.post('/sessions', { code })).token);
    const event = (await visitor.ok.get('/events')).items.find(
      ({ audience, attendees }) => audience === 'members' && attendees === 'self',
    );
    const slot = (await visitor.ok.get(`/events/${event.id}/slots`)).items.findLast(({ free }) => free > 0);
    const booking = await visitor.ok.post('/bookings', { slotId: slot.id, consentVersionId: event.consentVersionId });
    expect(booking.status).toBe('confirmed');

    expect(await slotkeeper(['backup', 'saved.backup'], {}, installed)).toMatchObject({ status: 0 });
    expect(await server.stop()).toBe(0);
  },
);
