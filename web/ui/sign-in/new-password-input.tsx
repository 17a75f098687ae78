import { PasswordInput, type PasswordInputProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { MIN_PASSWORD_LENGTH } from '../../../src/contract/sign-in-limits.ts';

/** It can be shown, so it need not be typed twice. */
export function NewPasswordInput(input: PasswordInputProps): ReactNode {
  const { t } = useTranslation('sign-in');
  return (
    <PasswordInput
      label={t('newPassword')}
      description={t('passwordHint', { count: MIN_PASSWORD_LENGTH })}
      minLength={MIN_PASSWORD_LENGTH}
      required
      withAsterisk={false}
      autoComplete="new-password"
      {...input}
    />
  );
}
