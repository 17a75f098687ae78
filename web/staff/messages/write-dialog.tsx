import { Checkbox, SimpleGrid, Text, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { api } from '../../ui/client.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { useFormat } from '../../ui/format.ts';
import { useAction } from '../../ui/queries.ts';
import { useAll, useGet } from '../../ui/reads.ts';
import { LocationSelect, NamedSelect } from '../../ui/selectors.tsx';
import { ProblemAlert } from '../../ui/states.tsx';
import { startOfDay } from '../../ui/zoned-input.tsx';

export function WriteDialog({ eventId, onClose }: { eventId: string; onClose: () => void }): ReactNode {
  const { t } = useTranslation('messages');
  const form = useForm({
    initialValues: { locationId: '', day: '', slotId: '', subject: '', text: '', callUnreachable: false },
  });
  const { locationId, day, slotId, ...message } = form.values;
  const audience = { locationId: locationId || undefined, day: day || undefined, slotId: slotId || undefined };
  const yearHalfTyped = day !== '' && day < '1970';
  const count = useGet('/events/{id}/messages/recipients', yearHalfTyped ? null : { id: eventId, query: audience }, {
    staleTime: 0,
  });
  const slots = useBookedSlots(eventId, locationId, day);
  const send = useAction(() => api.post('/events/{id}/messages', { id: eventId, body: { ...audience, ...message } }), {
    form,
    done: t('write.done'),
    onSuccess: onClose,
  });
  return (
    <FormDialog
      title={t('write.open')}
      action={t('send')}
      busy={send.isPending}
      onSubmit={form.onSubmit(() => send.mutate())}
      onClose={onClose}
    >
      <SimpleGrid cols={{ base: 1, xs: 2 }}>
        <LocationSelect
          eventId={eventId}
          value={locationId || null}
          onChange={(id) => form.setValues({ locationId: id ?? '', slotId: '' })}
        />
        <TextInput
          type="date"
          label={t('write.day')}
          min="1970-01-01"
          max="2199-12-31"
          value={day}
          onChange={({ currentTarget }) => form.setValues({ day: currentTarget.value, slotId: '' })}
        />
      </SimpleGrid>
      <NamedSelect
        label={t('write.slot')}
        description={t('write.slotHint')}
        disabled={!locationId || !day}
        items={slots}
        value={slotId || null}
        onChange={(id) => form.setValues({ slotId: id ?? '' })}
      />
      <ProblemAlert error={count.error} />
      <Text fw={600} role="status" mih="1lh">
        {count.data && t('write.recipients', { count: count.data.recipients })}
      </Text>
      <TextInput label={t('write.subject')} required maxLength={200} {...form.getInputProps('subject')} />
      <Textarea
        label={t('write.text')}
        description={t('write.textHint')}
        required
        autosize
        minRows={4}
        maxLength={5000}
        {...form.getInputProps('text')}
      />
      <Checkbox label={t('write.call')} {...form.getInputProps('callUnreachable', { type: 'checkbox' })} />
    </FormDialog>
  );
}

/** The slots that start at a location on a day and have someone in them. */
function useBookedSlots(eventId: string, locationId: string, day: string): { id: string; name: string }[] | undefined {
  const format = useFormat();
  const catalogue = useGet('/events/{id}/page', { id: eventId }).data;
  const zone = catalogue?.locations.find(({ id }) => id === locationId)?.timeZone;
  const range =
    zone && day >= '1970' ? { locationId, from: startOfDay(day, zone), to: startOfDay(day, zone, 1) } : undefined;
  const slots = useAll('/events/{id}/slots', range ? { id: eventId, query: range } : null).data;
  const resources = useAll('/events/{id}/resources', range ? { id: eventId } : null).data;
  const names = new Map([...(catalogue?.services ?? []), ...(resources ?? [])].map(({ id, name }) => [id, name]));
  return slots
    ?.filter(({ free, capacity, withdrawn }) => free < capacity && !withdrawn)
    .map(({ id, start, serviceId, resourceIds = [] }) => ({
      id,
      name: [format.time(start, zone), ...[serviceId, ...resourceIds].flatMap((key) => names.get(key) ?? [])].join(
        ' · ',
      ),
    }));
}
