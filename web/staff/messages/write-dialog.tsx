import { Checkbox, SimpleGrid, Text, Textarea, TextInput } from '@mantine/core';
import { useForm } from '@mantine/form';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { EventPage } from '../../../src/contract/catalogue.ts';
import type { Wire } from '../../../src/contract/common.ts';
import type { Slot } from '../../../src/contract/slots.ts';
import { api } from '../../ui/api.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { useFormat } from '../../ui/format.ts';
import { useAction, useAll, useGet } from '../../ui/queries.ts';
import { LocationSelect, NamedSelect } from '../../ui/selectors.tsx';
import { ProblemAlert } from '../../ui/states.tsx';
import { startOfDay } from '../../ui/zoned-input.tsx';

export function WriteDialog({ eventId, onClose }: { eventId: string; onClose: () => void }): ReactNode {
  const { t } = useTranslation('messages');
  const form = useForm({
    initialValues: { locationId: '', day: '', slotId: '', subject: '', text: '', callUnreachable: false },
  });
  const { locationId, day, slotId, ...message } = form.values;
  const audience = Object.fromEntries(Object.entries({ locationId, day, slotId }).filter(([, value]) => value));
  const path = `/events/${eventId}/messages`;
  const yearHalfTyped = day !== '' && day < '1970';
  const count = useGet<{ recipients: number }>(yearHalfTyped ? null : `${path}/recipients`, audience, { staleTime: 0 });
  const slots = useBookedSlots(eventId, locationId, day);
  const send = useAction(() => api.post(path, { ...audience, ...message }), {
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
  const catalogue = useGet<Wire<typeof EventPage>>(`/events/${eventId}/page`).data;
  const zone = catalogue?.locations.find(({ id }) => id === locationId)?.timeZone;
  const range =
    zone && day >= '1970' ? { locationId, from: startOfDay(day, zone), to: startOfDay(day, zone, 1) } : undefined;
  const slots = useAll<Wire<typeof Slot>>(range ? `/events/${eventId}/slots` : null, range).data;
  const resources = useAll<{ id: string; name: string }>(range ? `/events/${eventId}/resources` : null).data;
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
