import { Alert, Text, TextInput } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { picked, type Plan, type Slot } from '../plan.tsx';
import { FormDialog } from './form-dialog.tsx';
import { fillOf } from './tracks.ts';

/** Bookings are cancelled only if the dialog said so: one made while it was open refuses a plain deletion. */
export function RemoveDialog({ plan, slots, close }: { plan: Plan; slots: Slot[]; close: () => void }): ReactNode {
  const { t } = useTranslation('planning');
  const [reason, setReason] = useState('');
  const { taken } = fillOf(slots);
  const withdrawBooked = taken > 0;
  return (
    <FormDialog
      title={t(withdrawBooked ? 'remove.withdrawTitle' : 'remove.title', { count: slots.length })}
      request={{
        path: `${plan.path}/slots/remove`,
        body: { slots: picked(slots), withdrawBooked, reason: reason || undefined },
      }}
      verb={t(withdrawBooked ? 'remove.withdraw' : 'delete')}
      done={t('remove.done')}
      danger
      close={close}
    >
      {withdrawBooked ? (
        <>
          <Alert color="yellow">{t('remove.booked', { count: taken })}</Alert>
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
    </FormDialog>
  );
}
