import { Card, Text, TextInput, Title } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../ui/client.ts';
import { refresh } from '../../ui/queries.ts';
import { useGet } from '../../ui/reads.ts';
import { Loaded } from '../../ui/states.tsx';
import { toast } from '../../ui/toast.ts';
import { NewPasswordInput } from '../../ui/sign-in/new-password-input.tsx';
import { type Filled, PlainForm } from '../../ui/sign-in/plain-form.tsx';

/** The login is what they would type beside the password. Without one a password is of no use. */
export function PasswordCard({ login }: { login: string | null }): ReactNode {
  const { t } = useTranslation('account');
  const state = useGet('/me/password');
  const [timesSaved, setTimesSaved] = useState(0);

  async function save(typed: Filled<'currentPassword' | 'password'>): Promise<void> {
    // After a refusal too: the time in which no current password is needed may just have run out.
    await api.put('/me/password', { body: typed }).finally(() => refresh('/me/'));
    toast(t('passwordSaved'));
    setTimesSaved(timesSaved + 1);
  }

  return (
    <Card>
      <Title order={2}>{t('password')}</Title>
      <Text c="dimmed" mt={4} mb="sm">
        {login ? t('passwordHint', { login }) : t('noLogin')}
      </Text>
      {login && (
        <Loaded query={state}>
          {({ isSet, needsCurrent }) => (
            <PlainForm key={timesSaved} action={t(isSet ? 'changePassword' : 'setPassword')} submit={save}>
              {(field) => (
                <>
                  <input hidden readOnly autoComplete="username" value={login} />
                  {needsCurrent && (
                    <TextInput
                      {...field('currentPassword')}
                      label={t('currentPassword')}
                      description={t('currentPasswordHint')}
                      type="password"
                      required
                      withAsterisk={false}
                      autoComplete="current-password"
                    />
                  )}
                  <NewPasswordInput {...field('password')} />
                </>
              )}
            </PlainForm>
          )}
        </Loaded>
      )}
    </Card>
  );
}
