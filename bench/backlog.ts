// The rush with mail and one webhook on, and how long what it leaves behind takes to go out.
import { once } from 'node:events';
import { createServer } from 'node:http';
import { setTimeout as sleep } from 'node:timers/promises';
import { SMTPServer } from 'smtp-server';
import { bookingCalls, expectBooked, HEALTH_WEEK, openEvent, seedPeople } from './harness/crowd.ts';
import { report, sendAll } from './harness/load.ts';
import { atEnd, freePort } from './harness/processes.ts';
import { startProduct } from './harness/product.ts';

const GIVE_UP_MS = 900_000;

export default async function backlog(): Promise<void> {
  const received = { mails: 0, webhooks: 0 };
  const [smtpPort, hookPort] = [await freePort(), await freePort()];
  const smtp = new SMTPServer({
    disabledCommands: ['STARTTLS', 'AUTH'],
    disableReverseLookup: true,
    onData: (mail: NodeJS.ReadableStream, _session: unknown, done: () => void) =>
      mail.on('end', () => (received.mails++, done())).resume(),
  });
  const hook = createServer((request, response) =>
    request.on('end', () => (received.webhooks++, response.end())).resume(),
  );
  await Promise.all([
    once(smtp.listen(smtpPort, '127.0.0.1'), 'listening'),
    once(hook.listen(hookPort, '127.0.0.1'), 'listening'),
  ]);
  atEnd(async () => [smtp, hook].forEach((server) => server.close()));

  const product = await startProduct({
    // With the throttle at its default, the figure would only be the throttle's.
    env: { SMTP_URL: `smtp://127.0.0.1:${smtpPort}`, MAIL_FROM: 'booking@example.com', MAIL_PER_MINUTE: '60000' },
    seed: (pool) => seedPeople(pool, HEALTH_WEEK.people),
  });
  await product.call('POST', '/webhooks', { url: `http://127.0.0.1:${hookPort}` });
  const { slotIds, consentVersionId } = await openEvent(product, HEALTH_WEEK.slots, HEALTH_WEEK.capacity);
  const load = expectBooked(
    await sendAll(product.url, bookingCalls(HEALTH_WEEK, 0, slotIds, { consentVersionId })),
    HEALTH_WEEK,
  );
  report('the first rush after a start', `${load.perSecond.toFixed(0)}/s, p99 ${load.p99.toFixed(0)} ms`);

  const ended = performance.now();
  await Promise.all(
    (['webhooks', 'mails'] as const).map(async (kind) => {
      while (received[kind] < HEALTH_WEEK.people && performance.now() - ended < GIVE_UP_MS) await sleep(100);
      report(`${received[kind]} ${kind} delivered after`, `${((performance.now() - ended) / 1000).toFixed(0)} s`);
    }),
  );
}
