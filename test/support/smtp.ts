import { EventEmitter, once } from 'node:events';
import { simpleParser } from 'mailparser';
import { SMTPServer } from 'smtp-server';
import { onTestFinished } from 'vitest';
import { freePort } from './world.ts';

/**
 * A real SMTP server on loopback, closed when the test ends.
 *
 * - `env`: the settings that point a world at it.
 * - `mails`: what it accepted, parsed by mailparser, with `recipients`, `raw`, `invitations` (iCalendar texts) and the
 *   first of them as `invitation`.
 * - `to(address)`: those for one address. `next(address)` waits for the first that it has not yet given.
 * - `down()` and `up()`: stop listening, and listen again on the same port.
 * - `refusals`: a map from an address to what it is refused with, such as 451 or `550 5.4.5 Quota exceeded`.
 * - `mostConnections`: how many were ever open at once.
 * - `swallowed`: when set to an array, mails are read into it and then answered with 451.
 */
export async function startSmtp({ cleanUp = onTestFinished, options = {} } = {}) {
  const port = await freePort();
  const arrivals = new EventEmitter().setMaxListeners(0);
  const given = new Set();
  let server;
  const refusal = (answer) =>
    Object.assign(new Error(String(answer).slice(4) || 'Not accepted'), { responseCode: parseInt(answer) });

  async function receive(stream, session) {
    const raw = Buffer.concat(await stream.toArray());
    const parsed = await simpleParser(raw, { skipTextToHtml: true });
    const invitations = parsed.attachments
      .filter((part) => part.contentType === 'text/calendar')
      .map((part) => part.content.toString());
    const recipients = session.envelope.rcptTo.map(({ address }) => address);
    (smtp.swallowed ?? smtp.mails).push({
      ...parsed,
      recipients,
      raw: raw.toString(),
      invitations,
      invitation: invitations[0],
    });
    if (smtp.swallowed) throw refusal(451);
    arrivals.emit('mail');
  }

  const smtp = {
    env: { SMTP_URL: `smtp://127.0.0.1:${port}`, MAIL_FROM: 'Slotkeeper <booking@example.com>' },
    mails: [],
    refusals: new Map(),
    swallowed: undefined,
    mostConnections: 0,
    to: (address) => smtp.mails.filter((mail) => mail.recipients.includes(address)),
    async next(address) {
      const waiting = () => smtp.to(address).find((mail) => !given.has(mail));
      while (!waiting()) await once(arrivals, 'mail');
      const mail = waiting();
      given.add(mail);
      return mail;
    },
    async up() {
      server = new SMTPServer({
        disabledCommands: ['STARTTLS', 'AUTH'],
        disableReverseLookup: true,
        closeTimeout: 1,
        onRcptTo: ({ address }, _session, done) =>
          done(smtp.refusals.has(address) ? refusal(smtp.refusals.get(address)) : undefined),
        onData: (stream, session, done) => receive(stream, session).then(() => done(), done),
        onConnect(_session, done) {
          smtp.mostConnections = Math.max(smtp.mostConnections, server?.connections.size ?? 0);
          done();
        },
        ...options,
      });
      // A client that is killed in the middle of a message resets its connection.
      server.on('error', () => undefined);
      await new Promise((resolve) => server.listen(port, '127.0.0.1', resolve));
    },
    async down() {
      const closing = server;
      server = undefined;
      if (closing) await new Promise((resolve) => closing.close(resolve));
    },
  };
  await smtp.up();
  cleanUp(smtp.down);
  return smtp;
}
