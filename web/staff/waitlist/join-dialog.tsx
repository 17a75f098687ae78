import { SimpleGrid } from '@mantine/core';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import { AttendeesField, DetailsFields, OwnerField, useApplication } from '../../ui/booking/application.tsx';
import { useSendOnce } from '../../ui/booking/sending.ts';
import { postTo } from '../../ui/client.ts';
import { FormDialog } from '../../ui/form-dialog.tsx';
import { sends } from '../../ui/form.tsx';
import { localDate } from '../../ui/formats.ts';
import { useAll, useGet } from '../../ui/reads.ts';
import { LocationSelect, NamedSelect, useGiven } from '../../ui/selectors.tsx';
import type { StaffEvent } from '../../ui/staff-event.ts';
import { toast } from '../../ui/toast.ts';
import { ZonedInput } from '../../ui/zoned-input.tsx';

interface Wish {
  locationId: string | null;
  serviceId: string | null;
  from: string | null;
  to: string | null;
}

interface JoinDialogProps {
  event: StaffEvent;
  start: Pick<Wish, 'locationId' | 'serviceId'>;
  onClose: () => void;
}

/** Staff put someone, or their family, on the waitlist. */
export function JoinDialog({ event, start, onClose }: JoinDialogProps): ReactNode {
  const { t } = useTranslation(['waitlist', 'bookings', 'people', 'visitor', 'family']);
  const [wish, setWish] = useState<Wish>({ ...start, from: null, to: null });
  const { locationId } = wish;
  const catalogue = useGet('/events/{id}/page', { id: event.id }).data;
  const given = useGiven(event.id);
  const services = given && catalogue?.services.filter(({ id }) => given(locationId, id));
  const service = services?.length === 1 ? services[0] : services?.find(({ id }) => id === wish.serviceId);
  const zoneOf = (id: string | null): string =>
    (catalogue?.locations.find((location) => location.id === id) ?? catalogue?.locations[0])?.timeZone ?? 'UTC';
  const hasAges = service && (service.minAge ?? service.maxAge) !== null;
  const slots = useAll(
    '/events/{id}/slots',
    hasAges ? { id: event.id, query: { ...wish, serviceId: service.id } } : null,
  );
  const dates = [...new Set(slots.data?.map((slot) => localDate(slot.start, zoneOf(slot.locationId))))];
  const application = useApplication(event, service && { ...service, dates });
  const { body, going } = application;
  const sending = useSendOnce(postTo('/waitlist'), {
    onSuccess({ status }) {
      toast(t(status === 'waiting' ? 'join.done' : 'join.served'));
      onClose();
    },
  });
  const backwards = !!wish.from && !!wish.to && wish.to <= wish.from;
  const attendeeIds = going.map(({ id }) => id);

  return (
    <FormDialog
      title={t('join.open')}
      size={560}
      action={t('join.action')}
      cancel={t('back')}
      {...sends(sending, body && !!service && !backwards && { ...body, ...wish, serviceId: service.id, attendeeIds })}
      onClose={onClose}
    >
      <OwnerField of={application} onSwitch={sending.reset} />
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
        <LocationSelect eventId={event.id} value={locationId} onChange={(id) => setWish({ ...wish, locationId: id })} />
        <NamedSelect
          label={t('service')}
          required
          items={services}
          value={service?.id}
          onChange={(serviceId) => setWish({ ...wish, serviceId })}
        />
        {(['from', 'to'] as const).map((end) => (
          <ZonedInput
            key={end}
            label={t(`join.${end}`)}
            zone={zoneOf(locationId)}
            value={wish[end]}
            onChange={(at) => setWish({ ...wish, [end]: at })}
            error={end === 'to' && backwards && t('join.backwards')}
          />
        ))}
      </SimpleGrid>
      <AttendeesField of={application} />
      <DetailsFields of={application} contacts error={sending.error} />
    </FormDialog>
  );
}
