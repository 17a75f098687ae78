import { TextInput } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../client.ts';
import { EMAIL_FIELD } from '../email-field.ts';
import { currentLanguage } from '../language.ts';
import { showGuestCode } from './guest-code.tsx';
import { PlainForm, type Filled } from './plain-form.tsx';
import type { WayProps } from './way.ts';

export function GuestForm({ eventId, kiosk, footer, finish }: WayProps & { eventId: string }): ReactNode {
  const { t } = useTranslation('sign-in');

  async function signUp(typed: Filled<'name' | 'phone' | 'email'>): Promise<void> {
    const details = { ...typed, kiosk, language: currentLanguage() };
    const { code, token } = await api.post('/events/{id}/guests', { id: eventId, body: details });
    showGuestCode(code, () => finish(token));
  }

  return (
    <PlainForm action={t('continue')} submit={signUp} footer={footer}>
      {(field) => (
        <>
          <TextInput {...field('name')} label={t('yourName')} required withAsterisk={false} autoComplete="name" />
          <TextInput
            {...field('phone')}
            label={t('phone')}
            type="tel"
            required
            withAsterisk={false}
            autoComplete="tel"
          />
          <TextInput
            {...field('email')}
            label={t('optionalEmail')}
            description={t('optionalEmailHint')}
            {...EMAIL_FIELD}
            autoComplete="email"
          />
        </>
      )}
    </PlainForm>
  );
}
