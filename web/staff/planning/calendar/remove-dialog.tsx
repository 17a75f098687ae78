import { Alert, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { picked } from '../plan.tsx';
import { ChangeDialog } from './change-dialog.tsx';
import type { SlotsDialogProps } from './selection.ts';
import { fillOf } from './tracks.ts';

export function RemoveDialog({ slots, ...dialog }: SlotsDialogProps): ReactNode {
  const { t } = useTranslation('planning');
  const [reason, setReason] = useState('');
  const booked = fillOf(slots).taken > 0;
  return (
    <ChangeDialog
      {...dialog}
      title={t(booked ? 'remove.withdrawTitle' : 'remove.title', { count: slots.length })}
      action="remove"
      body={{ slots: picked(slots), withdrawBooked: booked }}
      reason={reason || undefined}
      verb={t(booked ? 'remove.withdraw' : 'delete')}
      done={t('remove.done')}
      danger
    >
      {booked ? (
        <>
          <Alert color="yellow">{t('remove.booked')}</Alert>
          <TextInput
            label={t('reason')}
            description={t('reasonHint')}
            maxLength={500}
            value={reason}
            onChange={(event) => setReason(event.currentTarget.value)}
          />
        </>
      ) : (
        <Text>{t('remove.nobody')}</Text>
      )}
    </ChangeDialog>
  );
}
