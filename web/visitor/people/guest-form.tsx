import { Stack, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { GuestSession } from '../../../src/contract/sessions.ts';
import { api } from '../../ui/api.ts';
import { currentLanguage } from '../../ui/language.ts';
import { CodeDisplay } from './code-display.tsx';
import { PlainForm, type Typed } from './plain-form.tsx';
import type { WayProps } from './way.ts';

interface GuestFormProps extends WayProps {
  eventId: string;
  /** Called once the guest exists, while their code is on screen. */
  onSignedUp: () => void;
}

export function GuestForm({ eventId, kiosk, footer, finish, onSignedUp }: GuestFormProps): ReactNode {
  const { t } = useTranslation('sign-in');
  const [guest, setGuest] = useState<GuestSession>();

  async function signUp(typed: Typed): Promise<void> {
    setGuest(
      await api.post<GuestSession>(`/events/${eventId}/guests`, { ...typed, kiosk, language: currentLanguage() }),
    );
    onSignedUp();
  }

  if (guest) {
    return (
      <PlainForm key="code" action={t('savedCode')} submit={() => finish(guest.token)}>
        {() => (
          <Stack gap="xs" role="status">
            <Text fw={600}>{t('yourCode')}</Text>
            <CodeDisplay code={guest.code} />
            <Text c="dimmed">{t('yourCodeHint')}</Text>
          </Stack>
        )}
      </PlainForm>
    );
  }
  return (
    <PlainForm key="details" action={t('continue')} submit={signUp} footer={footer}>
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
            type="email"
            autoComplete="email"
          />
        </>
      )}
    </PlainForm>
  );
}
