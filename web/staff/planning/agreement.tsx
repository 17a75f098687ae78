import { Checkbox } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';

/** Lets bookings go along to a time that would otherwise only be offered. */
export function Agreement({ agreed, onChange }: { agreed: boolean; onChange: (agreed: boolean) => void }): ReactNode {
  const { t } = useTranslation('planning');
  return (
    <Checkbox
      label={t('agreed')}
      description={t('agreedHint')}
      checked={agreed}
      onChange={({ currentTarget }) => onChange(currentTarget.checked)}
    />
  );
}
