import { Anchor, SimpleGrid, Text, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { type Query, withQuery } from '../../../ui/address.ts';
import { postTo } from '../../../ui/client.ts';
import { isDate } from '../../../ui/dates.ts';
import { Link } from '../../../ui/navigation.tsx';
import { DATE_INPUT } from '../dates.ts';
import { useDryRun } from '../dry-run.ts';
import type { Plan } from '../plan.tsx';
import { firstSubject, SubjectFields, WholeNumber } from '../slot-fields.tsx';
import { PlanWarnings } from '../warnings.tsx';
import type { CalendarScope } from './scope.ts';
import { PreviewedDialog } from './previewed-dialog.tsx';

interface AddDialogProps {
  plan: Plan;
  scope: CalendarScope;
  /** Turns the calendar to the new slot. */
  show: (changes: Query) => void;
  close: () => void;
}

export function AddDialog({ plan, scope, show, close }: AddDialogProps): ReactNode {
  const { t } = useTranslation('planning');
  const form = useForm({
    initialValues: { ...firstSubject(plan, scope.filter), date: scope.date, from: '', to: '', capacity: 1 },
  });
  const { specialistIds, roomIds, date, ...rest } = form.values;
  const { locationId, serviceId } = rest;
  const filledIn = locationId && serviceId && isDate(date) && Object.values(rest).every(Boolean);
  const resourceIds = [...specialistIds, ...roomIds];
  const body = filledIn ? { ...rest, locationId, serviceId, resourceIds, firstDate: date, lastDate: date } : undefined;
  const generate = postTo('/events/{id}/slots/generate', { id: plan.eventId });
  const preview = useDryRun(generate, body);
  return (
    <PreviewedDialog
      plan={plan}
      title={t('slot.new')}
      onSend={() => generate.send(body!)}
      preview={preview}
      verb={t('add')}
      done={t('slot.added')}
      onSuccess={() => show({ date, locationId, serviceId: null, resourceId: null })}
      close={close}
    >
      <SubjectFields plan={plan} subject={form.values} onChange={form.setValues} />
      <SimpleGrid cols={{ base: 2, sm: 4 }} spacing="sm">
        <TextInput {...DATE_INPUT} required label={t('date')} {...form.getInputProps('date')} />
        <WholeNumber required label={t('capacity')} {...form.getInputProps('capacity')} />
        <TextInput type="time" required label={t('from')} {...form.getInputProps('from')} />
        <TextInput type="time" required label={t('to')} {...form.getInputProps('to')} />
      </SimpleGrid>
      <PlanWarnings plan={plan} of={preview.answer} />
      <Text size="sm">
        <Anchor inherit component={Link} to={withQuery(`/staff${plan.path}/generator`, scope.filter)}>
          {t('slot.manyAtOnce')}
        </Anchor>
      </Text>
    </PreviewedDialog>
  );
}
