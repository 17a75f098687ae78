import { SimpleGrid, Text } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { picked } from '../plan.tsx';
import { NO_SHIFT, ShiftFields, shiftMinutes } from '../shift-fields.tsx';
import { ResourceFields, WholeNumber } from '../slot-fields.tsx';
import { ChangeDialog } from './change-dialog.tsx';
import type { SlotsDialogProps } from './selection.ts';

export function BulkDialog({ slots, ...dialog }: SlotsDialogProps): ReactNode {
  const { plan } = dialog;
  const { t } = useTranslation('planning');
  const form = useForm({
    initialValues: { capacity: '', shift: NO_SHIFT, specialistIds: [] as string[], roomIds: [] as string[] },
  });
  const { capacity, shift, specialistIds, roomIds } = form.values;
  const changes = {
    capacity: Number(capacity) || undefined,
    shiftMinutes: shiftMinutes(shift) || undefined,
    specialistIds: specialistIds.length > 0 ? specialistIds : undefined,
    roomIds: roomIds.length > 0 ? roomIds : undefined,
  };
  const { locationId } = slots[0]!;
  const placeholder = t('bulk.asIs');
  return (
    <ChangeDialog
      {...dialog}
      title={t('bulk.title', { count: slots.length })}
      action="edit"
      body={Object.values(changes).some(Boolean) ? { slots: picked(slots), ...changes } : undefined}
      verb={t('save')}
      done={t('saved')}
    >
      <Text c="dimmed" size="sm">
        {t('bulk.hint')} {slots.some(({ taken }) => taken > 0) && t('peopleAreTold')}
      </Text>
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
        <ResourceFields
          plan={plan}
          placeholder={placeholder}
          locationId={slots.every((slot) => slot.locationId === locationId) ? locationId : null}
          value={form.values}
          onChange={form.setValues}
        />
        <WholeNumber label={t('capacity')} placeholder={placeholder} {...form.getInputProps('capacity')} />
      </SimpleGrid>
      <ShiftFields value={shift} onChange={(changed) => form.setFieldValue('shift', changed)} />
    </ChangeDialog>
  );
}
