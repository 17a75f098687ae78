import { expect, onTestFinished, test } from 'vitest';
import { failureOf } from '../../src/platform/mail-failure.ts';
import { createMailer, mustEncrypt } from '../../src/platform/mail.ts';
import { startSmtp } from '../support/smtp.ts';

const mailerWith = (environment) =>
  createMailer({ settings: { environment }, server: { addHook: (_name, close) => onTestFinished(close) } });

test('the transport tells a refusal, a deferral and an outage apart', async () => {
  const smtp = await startSmtp();
  const mailer = mailerWith(smtp.env);
  const send = (to) => mailer.send({ id: 'one', to, subject: 'Запись\r\nBcc: x@example.com', text: 'Текст' });
  smtp.refusals.set('gone@example.com', 550).set('full@example.com', 452).set('locked@example.com', 530);

  expect(await send('anna@example.com')).toEqual({ outcome: 'sent' });
  expect(smtp.mails).toMatchObject([{ messageId: '<one@example.com>', recipients: ['anna@example.com'] }]);
  expect(await send('gone@example.com')).toEqual({ outcome: 'refused', error: 'EENVELOPE 550' });
  expect((await send('full@example.com')).outcome).toBe('deferred');
  expect((await send('locked@example.com')).outcome).toBe('down');
  await smtp.down();
  expect((await send('anna@example.com')).outcome).toBe('down');
  await smtp.up();
  expect((await send('anna@example.com')).outcome).toBe('sent');
});

test.each([
  [
    'RCPT TO',
    '550 5.1.1 <relay@example.com>: Recipient address rejected: User unknown in relay recipient table',
    'refused',
  ],
  ['RCPT TO', '550 5.1.10 RESOLVER.ADR.RecipientNotFound', 'refused'],
  ['RCPT TO', '550 5.4.1 Recipient address rejected: Access denied', 'refused'],
  ['RCPT TO', '550 5.7.1 No such user!', 'refused'],
  ['RCPT TO', '552 5.2.2 Over quota', 'refused'],
  ['RCPT TO', '553 5.6.7 Non-ASCII addresses are not permitted', 'refused'],
  ['RCPT TO', '550 <sender@example.com> is not here', 'refused'],
  ['DATA', '550 Message was not accepted -- invalid mailbox', 'refused'],
  ['RCPT TO', '452 4.2.2 Mailbox full', 'deferred'],
  ['RCPT TO', '450 4.7.1 Greylisted, come back later', 'deferred'],
  ['RCPT TO', '550 5.4.5 Daily user sending limit exceeded', 'down'],
  ['DATA', '550-5.4.5 Not today', 'down'],
  ['RCPT TO', '550 5.2.252 Not now', 'down'],
  ['DATA', '554 5.2.252 SendAsDenied', 'down'],
  ['DATA', '554 5.2.2 Mailbox full', 'down'],
  ['DATA', '554 Transaction failed', 'down'],
  ['DATA', '451 Try again', 'down'],
  ['RCPT TO', '554 5.7.1 Relay access denied', 'down'],
  ['RCPT TO', '550 relay not permitted', 'down'],
  ['RCPT TO', "553 sorry, that domain isn't in my list of allowed rcpthosts", 'down'],
  ['RCPT TO', '550 5.1.1 Sender address rejected: User unknown', 'down'],
  ['RCPT TO', '504 5.5.2 Helo command rejected', 'down'],
  ['RCPT TO', '451 Temporary local problem', 'down'],
  ['RCPT TO', '421 4.2.1 Closing', 'down'],
  ['MAIL FROM', '550 5.1.1 User unknown', 'down'],
])('to %s, the answer "%s" means %s', (command, response, outcome) => {
  expect(failureOf({ command, response, responseCode: parseInt(response), message: response }).outcome).toBe(outcome);
});

test.each([
  ['smtp://user:secret@mail.example.com', true],
  ['smtp://user:secret@127.0.0.1.example.com', true],
  ['smtp://user:secret@10.0.0.5?ignoreTLS=true', true],
  ['smtp://user:secret@mail.example.com?requireTLS=false', false],
  ['smtp://mail.example.com', false],
  ['smtp://mail.example.com?requireTLS=true', true],
  ['smtp://user:secret@LOCALHOST', false],
  ['smtp://user:secret@127.0.0.1', false],
  ['smtp://user:secret@[::1]:25', false],
])('%s must be encrypted: %s', (url, must) => {
  expect(mustEncrypt(url)).toBe(must);
});

test('a password is kept from a server that offers no encryption or a bad certificate, and the fault is named', async () => {
  const logins = [];
  const onAuth = ({ password }, _session, done) => done(null, { user: logins.push(password) });
  async function sendThrough(disabledCommands, query) {
    const { env } = await startSmtp({ options: { disabledCommands, onAuth, allowInsecureAuth: true } });
    const mailer = mailerWith({ ...env, SMTP_URL: env.SMTP_URL.replace('//', '//user:secret@') + query });
    return mailer.send({ to: 'anna@example.com', subject: 'Hello', text: 'Hello' });
  }
  expect(await sendThrough(['STARTTLS'], '?requireTLS=true')).toEqual({
    outcome: 'down',
    error: 'encryption is not offered',
  });
  expect(await sendThrough([], '')).toEqual({ outcome: 'down', error: expect.stringMatching(/^certificate /) });
  expect(logins).toEqual([]);
  expect(await sendThrough(['STARTTLS'], '?requireTLS=false')).toEqual({ outcome: 'sent' });
});

test.each([
  ['certificate has expired', 'certificate has expired or is not yet valid'],
  ['self-signed certificate in certificate chain', 'certificate is not trusted'],
  ['unable to verify the first certificate', 'certificate is not trusted'],
  ["Hostname/IP does not match certificate's altnames: Host: a", 'certificate is for another host'],
  ['SSL routines:ssl3_get_record:wrong version number', 'port does not speak TLS'],
  ['connect ECONNREFUSED', 'ESOCKET'],
])('the failure "%s" is named "%s"', (message, error) => {
  expect(failureOf({ code: 'ESOCKET', command: 'CONN', message })).toEqual({ outcome: 'down', error });
});

test('however many messages go at once, three connections carry them', async () => {
  const smtp = await startSmtp();
  const mailer = mailerWith(smtp.env);
  await Promise.all(
    Array.from({ length: 12 }, () => mailer.send({ to: 'anna@example.com', subject: 'Hello', text: 'Hello' })),
  );
  expect([smtp.mails.length, smtp.mostConnections]).toEqual([12, 3]);
});

test('wrong mail settings stop the start by name', () => {
  expect(mailerWith({})).toBeNull();
  expect(() => mailerWith({ SMTP_URL: 'mail.example.com', MAIL_FROM: 'a@example.com' })).toThrow(/SMTP_URL/);
  expect(() => mailerWith({ SMTP_URL: 'smtp://127.0.0.1' })).toThrow(/MAIL_FROM/);
  expect(() => mailerWith({ SMTP_URL: 'smtp://127.0.0.1', MAIL_FROM: 'Health week' })).toThrow(/MAIL_FROM/);
  expect(mailerWith({ SMTP_URL: 'smtp://127.0.0.1', MAIL_FROM: '"Неделя, ООО" <a@example.com>' }).from).toEqual({
    name: 'Неделя, ООО',
    address: 'a@example.com',
  });
});
