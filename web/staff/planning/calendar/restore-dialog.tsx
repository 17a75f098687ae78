import { Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { picked } from '../plan.tsx';
import { ChangeDialog } from './change-dialog.tsx';
import type { SlotsDialogProps } from './selection.ts';

export function RestoreDialog({ slots, ...dialog }: SlotsDialogProps): ReactNode {
  const { t } = useTranslation('planning');
  return (
    <ChangeDialog
      {...dialog}
      title={t('restore.title', { count: slots.length })}
      action="restore"
      body={{ slots: picked(slots) }}
      verb={t('restore.action')}
      done={t('restore.done')}
    >
      <Text>{t('restore.hint')}</Text>
    </ChangeDialog>
  );
}
