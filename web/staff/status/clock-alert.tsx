import { Alert } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Status } from '../../../src/contract/status.ts';
import { useFormat } from '../../ui/format.ts';

export function ClockAlert({ clock }: Pick<Status, 'clock'>): ReactNode {
  const { t } = useTranslation('status');
  const format = useFormat();
  if (!clock) return null;
  const what = clock.doubt !== 'jump' ? clock.doubt : clock.aheadSeconds > 0 ? 'ahead' : 'back';
  return (
    <Alert color="yellow" title={t('clock.title')}>
      {t(`clock.${what}`, { by: format.duration(Math.abs(clock.aheadSeconds)) })}
    </Alert>
  );
}
