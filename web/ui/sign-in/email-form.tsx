import { Button, Text, TextInput } from '@mantine/core';
import { lazy, type ReactNode, useRef, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { EMAIL_CODE_DIGITS, EMAIL_CODE_MINUTES } from '../../../src/contract/sign-in-limits.ts';
import { api } from '../client.ts';
import { EMAIL_FIELD } from '../email-field.ts';
import { currentLanguage } from '../language.ts';
import { PlainForm, type Filled } from './plain-form.tsx';
import type { WayProps } from './way.ts';

const NewPasswordInput = lazy(async () => ({ default: (await import('./new-password-input.tsx')).NewPasswordInput }));

interface EmailFormProps extends WayProps {
  /** Signs in as an outsider who comes to this event. */
  eventId?: string;
  /** Asks for a new password together with the code. */
  reset?: boolean;
}

export function EmailForm({ eventId, reset, kiosk, footer, finish }: EmailFormProps): ReactNode {
  const { t } = useTranslation('sign-in');
  const [asked, setAsked] = useState<Partial<Filled<'email' | 'name' | 'challenge'>>>({});
  // A code works once, so a refused password is tried again in the session that the code opened.
  const opened = useRef<string>(null);
  const { email, name, challenge } = asked;

  async function ask(typed: Filled<'email' | 'name'>): Promise<void> {
    const request = { email: typed.email, eventId, language: currentLanguage() };
    setAsked({ ...typed, ...(await api.post('/email-codes', { body: request })) });
  }

  async function signIn({ code, password }: Filled<'code' | 'password'>): Promise<void> {
    const attempt = { challenge: challenge!, code, name, kiosk, language: currentLanguage() };
    opened.current ??= (await api.post('/sessions/email', { body: attempt })).token;
    if (reset) await api.put('/me/password', { body: { password } });
    await finish(opened.current);
  }

  if (!challenge) {
    return (
      <PlainForm key="address" action={t('sendCode')} submit={ask} footer={footer}>
        {(field) => (
          <>
            {eventId && (
              <TextInput
                {...field('name')}
                label={t('yourName')}
                defaultValue={name}
                required
                withAsterisk={false}
                pattern=".*\S.*"
                maxLength={200}
                autoComplete="name"
              />
            )}
            <TextInput
              {...field('email')}
              label={t('email')}
              description={t(reset ? 'resetHint' : 'emailHint')}
              defaultValue={email}
              {...EMAIL_FIELD}
              required
              withAsterisk={false}
              autoComplete="email"
            />
          </>
        )}
      </PlainForm>
    );
  }
  return (
    <>
      <PlainForm key="code" action={t(reset ? 'resetAndSignIn' : 'signIn')} submit={signIn}>
        {(field) => (
          <>
            <Text role="status">
              {t(eventId ? 'codeSent' : 'codeSentIfKnown', { email, minutes: EMAIL_CODE_MINUTES })}
            </Text>
            <TextInput
              {...field('code')}
              label={t('emailCode')}
              placeholder={'0'.repeat(EMAIL_CODE_DIGITS)}
              required
              withAsterisk={false}
              inputMode="numeric"
              autoComplete="one-time-code"
              autoFocus
            />
            {reset && <NewPasswordInput {...field('password')} />}
          </>
        )}
      </PlainForm>
      <Text size="sm" c="dimmed">
        {t('noMailHint')}
      </Text>
      <Button variant="default" size="md" onClick={() => setAsked({ email, name })}>
        {t('askAgain')}
      </Button>
    </>
  );
}
