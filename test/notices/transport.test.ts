import { expect, onTestFinished, test } from 'vitest';
import { createMailer } from '../../src/platform/mail.ts';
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
