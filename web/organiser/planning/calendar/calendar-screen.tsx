import { Alert, Button, Card, Group, Stack, Text, Title } from '@mantine/core';
import { useMediaQuery, useThrottledCallback } from '@mantine/hooks';
import { IconCalendarOff, IconPlus } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../../src/contract/common.ts';
import type { Calendar } from '../../../../src/contract/planning.ts';
import type { LiveChange } from '../../../../src/contract/slots.ts';
import type { Query } from '../../../ui/address.ts';
import { useFormat } from '../../../ui/format.ts';
import { useLive } from '../../../ui/live.ts';
import { Link, useSearch } from '../../../ui/navigation.tsx';
import { PageHeader } from '../../../ui/page-header.tsx';
import { refresh, useGet } from '../../../ui/queries.ts';
import { Empty, Loaded } from '../../../ui/states.tsx';
import { type Plan, type Slot, WithPlan } from '../plan.tsx';
import { AddDialog } from './add-dialog.tsx';
import { BulkDialog } from './bulk-dialog.tsx';
import { type Choice, choiceOf } from './choice.ts';
import { Filters, Pager } from './controls.tsx';
import { Grid, Legend } from './grid.tsx';
import { RemoveDialog } from './remove-dialog.tsx';
import { SlotDialog } from './slot-dialog.tsx';
import { fillOf, tracksOf } from './tracks.ts';

const LIVE_EVERY_MS = 1500;

type Dialog = { kind: 'add' } | { kind: 'slot'; slot: Slot } | { kind: 'bulk' | 'remove'; slots: Slot[] };

export default function CalendarScreen(): ReactNode {
  return <WithPlan>{(plan) => <Planner plan={plan} />}</WithPlan>;
}

function Planner({ plan }: { plan: Plan }): ReactNode {
  const { t } = useTranslation('planning');
  const [search, change] = useSearch();
  const narrow = useMediaQuery('(max-width: 48em)', false, { getInitialValueInEffect: false });
  const choice = choiceOf(plan, search, narrow);
  const calendar = useCalendar(plan, choice);
  const [dialog, setDialog] = useState<Dialog>();
  const mayPlan = plan.locations.some(({ id }) => plan.may('schedule', id));
  const close = (): void => setDialog(undefined);

  return (
    <>
      <PageHeader title={t('calendar.title')}>
        {mayPlan && (
          <Button leftSection={<IconPlus size={18} aria-hidden />} onClick={() => setDialog({ kind: 'add' })}>
            {t('slot.add')}
          </Button>
        )}
      </PageHeader>
      {plan.links.length === 0 ? (
        <NoSchedule plan={plan} offerWays={mayPlan || plan.may('schedule')} />
      ) : (
        <Stack>
          <Filters plan={plan} choice={choice} change={change} />
          <Card p={{ base: 'sm', sm: 'md' }}>
            <Heading plan={plan} choice={choice} change={change} />
            <Loaded query={calendar}>
              {(data) => <Board {...data} plan={plan} choice={choice} change={change} show={setDialog} />}
            </Loaded>
          </Card>
        </Stack>
      )}
      {dialog?.kind === 'add' && <AddDialog plan={plan} choice={choice} show={change} close={close} />}
      {dialog?.kind === 'slot' && (
        <SlotDialog
          key={dialog.slot.version}
          plan={plan}
          slot={dialog.slot}
          latest={calendar.data?.slots.find(({ id }) => id === dialog.slot.id)}
          reopen={(slot) => setDialog({ kind: 'slot', slot })}
          remove={(slot) => setDialog({ kind: 'remove', slots: [slot] })}
          close={close}
        />
      )}
      {dialog?.kind === 'bulk' && <BulkDialog plan={plan} slots={dialog.slots} close={close} />}
      {dialog?.kind === 'remove' && <RemoveDialog plan={plan} slots={dialog.slots} close={close} />}
    </>
  );
}

function useCalendar({ path }: Plan, { filter, dates }: Choice): ReturnType<typeof useGet<Wire<typeof Calendar>>> {
  const calendar = useGet<Wire<typeof Calendar>>(`${path}/calendar`, {
    ...filter,
    firstDate: dates[0],
    days: dates.length,
  });
  const readAgain = useThrottledCallback(() => void calendar.refetch(), LIVE_EVERY_MS);
  const readAllAgain = useThrottledCallback(() => void refresh(path), LIVE_EVERY_MS);
  useLive<LiveChange>(
    `${path}/live`,
    ({ reload, free }) => (reload ? readAllAgain() : calendar.data?.slots.some(({ id }) => id in free) && readAgain()),
    readAgain,
  );
  return calendar;
}

interface PartProps {
  plan: Plan;
  choice: Choice;
  change: (changes: Query) => void;
}

function Heading({ plan, choice, change }: PartProps): ReactNode {
  const { t } = useTranslation('planning');
  const format = useFormat();
  const { dates, date, filter } = choice;
  const zone = plan.locations.find(({ id }) => id === filter.locationId)?.timeZone;
  return (
    <Group justify="space-between" mb="sm">
      <div>
        <Title order={2}>
          {dates.length === 1
            ? format.day(date, 'UTC')
            : `${format.date(dates[0]!, 'UTC')} – ${format.date(dates[6]!, 'UTC')}`}
        </Title>
        <Text c="dimmed" size="sm">
          {zone ? format.zone(zone, `${date}T12:00Z`) : t('localTimes')}
        </Text>
      </div>
      <Pager choice={choice} change={change} />
    </Group>
  );
}

function Board({
  slots,
  more,
  plan,
  choice,
  change,
  show,
}: Wire<typeof Calendar> & PartProps & { show: (dialog: Dialog) => void }): ReactNode {
  const { t } = useTranslation('planning');
  // By id, the version that was picked: a slot that has been edited since, here or by someone else, drops out.
  const [picks, setPicks] = useState<Map<string, number>>();
  if (slots.length === 0) return <NoSlots choice={choice} change={change} />;

  const selected = slots.filter(({ id, version }) => picks?.get(id) === version);
  const selectedIds = new Set(selected.map(({ id }) => id));
  function set(some: Slot[], on: boolean): void {
    const next = new Map(picks);
    for (const { id, version } of some) next.set(id, on ? version : 0);
    setPicks(next);
  }
  return (
    <Stack gap="sm">
      {more && <Alert color="yellow">{t('calendar.more')}</Alert>}
      <Group justify="space-between" gap="xs" mih={36}>
        <Text size="sm" role="status">
          {picks ? t('calendar.selected', { number: selected.length }) : t('calendar.totals', fillOf(slots))}
        </Text>
        <Group gap="xs" className="no-print">
          {picks &&
            (['bulk', 'remove'] as const).map((kind) => (
              <Button
                key={kind}
                variant="light"
                color={kind === 'remove' ? 'red' : undefined}
                disabled={selected.length === 0}
                onClick={() => show({ kind, slots: selected })}
              >
                {t(kind === 'bulk' ? 'edit' : 'delete')}
              </Button>
            ))}
          {slots.some(({ locationId }) => plan.may('schedule', locationId)) && (
            <Button variant="default" onClick={() => setPicks(picks ? undefined : new Map())}>
              {t(picks ? 'calendar.done' : 'calendar.select')}
            </Button>
          )}
        </Group>
      </Group>
      <Grid
        tracks={tracksOf(plan, slots, choice.dates)}
        dates={choice.dates}
        showLocations={!choice.filter.locationId}
        selection={picks && { has: (id) => selectedIds.has(id), set }}
        open={(slot) => show({ kind: 'slot', slot })}
        openDay={(date) => change({ view: 'day', date })}
      />
      <Legend />
    </Stack>
  );
}

function NoSlots({ choice: { view, earlier, later }, change }: Omit<PartProps, 'plan'>): ReactNode {
  const { t } = useTranslation('planning');
  const format = useFormat();
  return (
    <Empty icon={IconCalendarOff} title={t(`calendar.none.${view}`)}>
      <Group justify="center">
        {[earlier, later].map(
          (date) =>
            date && (
              <Button key={date} variant="default" onClick={() => change({ date })}>
                {t('calendar.goTo', { date: format.date(date, 'UTC') })}
              </Button>
            ),
        )}
      </Group>
    </Empty>
  );
}

function NoSchedule({ plan, offerWays }: { plan: Plan; offerWays: boolean }): ReactNode {
  const { t } = useTranslation('planning');
  return (
    <Card>
      <Empty icon={IconCalendarOff} title={t('calendar.noSchedule')} hint={offerWays && t('calendar.noScheduleHint')}>
        {offerWays && (
          <Group justify="center">
            <Button component={Link} to={`/staff${plan.path}/import`}>
              {t('calendar.toImport')}
            </Button>
            <Button component={Link} to={`/staff${plan.path}/generator`} variant="default">
              {t('calendar.toGenerator')}
            </Button>
          </Group>
        )}
      </Empty>
    </Card>
  );
}
