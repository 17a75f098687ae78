import {
  ActionIcon,
  Alert,
  Anchor,
  Button,
  Group,
  Modal,
  Progress,
  SimpleGrid,
  Stack,
  Text,
  TextInput,
} from '@mantine/core';
import { useForm } from '@mantine/form';
import { IconX } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { isDate } from '../../../ui/dates.ts';
import { useFormat } from '../../../ui/format.ts';
import { Link } from '../../../ui/navigation.tsx';
import { addDays, DATE_INPUT, useMeetingText } from '../dates.ts';
import { picked, type Plan, resourceNames, type PlanSlot } from '../plan.tsx';
import { byKind, ResourceFields, WholeNumber } from '../slot-fields.tsx';
import { ChangeDialog } from './change-dialog.tsx';

interface SlotDialogProps {
  plan: Plan;
  /** As it was when the dialog opened. */
  slot: PlanSlot;
  /** As the calendar has it now, if it still does. */
  latest?: PlanSlot;
  reopen: (slot: PlanSlot) => void;
  substitute: (slot: PlanSlot) => void;
  remove: (slot: PlanSlot) => void;
  restore: (slot: PlanSlot) => void;
  close: () => void;
}

export function SlotDialog(props: SlotDialogProps): ReactNode {
  const { plan, slot, latest = slot, restore, close } = props;
  const { t } = useTranslation('planning');
  const describe = useDescription(plan);
  const mayPlan = plan.may('schedule', slot.locationId);
  if (!slot.withdrawn && mayPlan) return <SlotForm {...props} />;
  return (
    <Modal opened onClose={close} title={plan.nameOf(slot.serviceId)}>
      <Stack gap="sm">
        <Text>{describe(latest)}</Text>
        <Fill plan={plan} slot={latest} />
        {latest.withdrawn && mayPlan && (
          <Button ml="auto" onClick={() => restore(latest)}>
            {t('restore.action')}
          </Button>
        )}
      </Stack>
    </Modal>
  );
}

function SlotForm({ plan, slot, latest, reopen, substitute, remove, close }: SlotDialogProps): ReactNode {
  const { t } = useTranslation('planning');
  const describe = useDescription(plan);
  const when = useMeetingText();
  const form = useForm({
    initialValues: {
      ...byKind(plan, slot.resourceIds),
      capacity: slot.capacity,
      meetings: slot.meetings.map(({ date, from, minutes }) => ({ date, from, minutes })),
    },
  });
  const { meetings, capacity, specialistIds, roomIds } = form.values;
  const { taken } = latest ?? slot;
  const stale = latest?.version !== slot.version;
  const last = meetings.at(-1)!;
  const changed = (field: keyof typeof form.values): boolean =>
    JSON.stringify(form.values[field]) !== JSON.stringify(form.getInitialValues()[field]);
  const filledIn = capacity && meetings.every(({ date, from, minutes }) => isDate(date) && from && minutes);
  const body = {
    slots: picked([slot]),
    specialistIds,
    roomIds,
    ...(changed('capacity') && { capacity }),
    ...(changed('meetings') && { meetings }),
  };

  return (
    <ChangeDialog
      plan={plan}
      title={plan.nameOf(slot.serviceId)}
      action="edit"
      body={filledIn && !stale && form.isDirty() ? body : undefined}
      verb={t('save')}
      done={t('saved')}
      close={close}
      aside={
        <Button variant="light" color="red" disabled={stale} onClick={() => remove(latest!)}>
          {t(taken > 0 ? 'remove.withdraw' : 'delete')}
        </Button>
      }
    >
      {stale && (
        <Alert color="yellow" title={t('slot.stale')}>
          <Text size="sm">{latest ? t('slot.nowIs', { slot: describe(latest) }) : t('slot.gone')}</Text>
          {latest && (
            <Button mt="xs" size="xs" variant="default" onClick={() => reopen(latest)}>
              {t('slot.takeTheirs')}
            </Button>
          )}
        </Alert>
      )}
      <Fill plan={plan} slot={latest ?? slot} />
      {meetings.map((_, at) => {
        const named = (label: string): object => (at === 0 ? { label } : { 'aria-label': `${label} ${at + 1}` });
        return (
          <Group key={at} gap="xs" align="flex-end">
            <TextInput
              {...DATE_INPUT}
              required
              flex="2 1 9rem"
              {...named(t('date'))}
              {...form.getInputProps(`meetings.${at}.date`)}
            />
            <TextInput
              type="time"
              required
              flex="2 1 7rem"
              {...named(t('from'))}
              {...form.getInputProps(`meetings.${at}.from`)}
            />
            <WholeNumber
              required
              flex="1 1 5rem"
              {...named(t('minutes'))}
              {...form.getInputProps(`meetings.${at}.minutes`)}
            />
            {meetings.length > 1 && (
              <ActionIcon
                variant="subtle"
                color="gray"
                size="input-sm"
                aria-label={t('slot.dropMeeting', { number: at + 1 })}
                onClick={() => form.removeListItem('meetings', at)}
              >
                <IconX size={16} aria-hidden />
              </ActionIcon>
            )}
          </Group>
        );
      })}
      {slot.meetings.length > 1 && (
        <Button
          variant="subtle"
          size="compact-sm"
          mr="auto"
          onClick={() =>
            form.insertListItem('meetings', { ...last, date: isDate(last.date) ? addDays(last.date, 7) : '' })
          }
        >
          {t('slot.addMeeting')}
        </Button>
      )}
      <SimpleGrid cols={{ base: 1, xs: 2 }} spacing="sm">
        <ResourceFields plan={plan} locationId={slot.locationId} value={form.values} onChange={form.setValues} />
        <WholeNumber required label={t('capacity')} {...form.getInputProps('capacity')} />
      </SimpleGrid>
      {slot.meetings.map(
        (meeting) =>
          meeting.resourceIds && (
            <Text key={meeting.date + meeting.from} size="sm">
              {when(meeting)}, {t('substitute.has')}: {resourceNames(plan, meeting.resourceIds) || '—'}
            </Text>
          ),
      )}
      {slot.meetings.length > 1 && (
        <Button
          variant="subtle"
          size="compact-sm"
          mr="auto"
          disabled={stale || form.isDirty()}
          onClick={() => substitute(slot)}
        >
          {t('substitute.title')}
        </Button>
      )}
      {taken > 0 && (
        <Text c="dimmed" size="sm">
          {t('peopleAreTold')}
        </Text>
      )}
    </ChangeDialog>
  );
}

function Fill({ plan, slot }: { plan: Plan; slot: PlanSlot }): ReactNode {
  const { t } = useTranslation('planning');
  const { id, locationId, taken, capacity, withdrawn } = slot;
  const words = withdrawn ? t('calendar.states.withdrawn') : t('calendar.fill', { taken, capacity });
  return (
    <Stack gap={4}>
      <Group justify="space-between" gap="xs">
        <Text size="sm">
          {plan.nameOf(locationId)} · {words}
        </Text>
        {slot.meetings.length > 1 && !withdrawn && plan.may('reception', locationId) && (
          <Anchor size="sm" ml="auto" component={Link} to={`/staff${plan.path}/reception/registers/${id}`}>
            {t('slot.register')}
          </Anchor>
        )}
        {plan.may('readBookings', locationId) && (taken > 0 || withdrawn) && (
          <Anchor size="sm" component={Link} to={`/staff${plan.path}/bookings?slotId=${id}`}>
            {t('slot.bookings')}
          </Anchor>
        )}
      </Group>
      {!withdrawn && <Progress value={(100 * taken) / (capacity || 1)} aria-label={words} />}
    </Stack>
  );
}

function useDescription(plan: Plan): (slot: PlanSlot) => string {
  const { t } = useTranslation('planning');
  const format = useFormat();
  return ({ meetings, resourceIds, capacity, withdrawn }) =>
    [
      meetings.map(({ date, from, to }) => `${format.date(date, 'UTC')}, ${from}–${to}`).join('; '),
      resourceNames(plan, resourceIds),
      withdrawn ? t('calendar.states.withdrawn') : t('places', { count: capacity }),
    ]
      .filter(Boolean)
      .join(' · ');
}
