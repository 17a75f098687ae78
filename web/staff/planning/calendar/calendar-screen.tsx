import { Button, Card, Group, Stack, Text, Title } from '@mantine/core';
import { useMediaQuery, useThrottledCallback } from '@mantine/hooks';
import { IconCalendarOff, IconPlus } from '@tabler/icons-react';
import type { UseQueryResult } from '@tanstack/react-query';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../../src/contract/common.ts';
import type { Calendar } from '../../../../src/contract/planning.ts';
import { useFormat } from '../../../ui/format.ts';
import { useLive } from '../../../ui/live.ts';
import { Link, useSearch } from '../../../ui/navigation.tsx';
import { PageHeader } from '../../../ui/page-header.tsx';
import { refresh } from '../../../ui/queries.ts';
import { useGet } from '../../../ui/reads.ts';
import { Empty, Loaded } from '../../../ui/states.tsx';
import { type Plan, WithPlan } from '../plan.tsx';
import { AddDialog } from './add-dialog.tsx';
import { CalendarBody, type Dialog } from './calendar-body.tsx';
import { BulkDialog } from './bulk-dialog.tsx';
import { type CalendarScope, choiceOf } from './scope.ts';
import { type ControlsProps, Filters, Pager } from './controls.tsx';
import { RemoveDialog } from './remove-dialog.tsx';
import { RestoreDialog } from './restore-dialog.tsx';
import { useSelection } from './selection.ts';
import { SlotDialog } from './slot-dialog.tsx';
import { SubstituteDialog } from './substitute-dialog.tsx';

const LIVE_EVERY_MS = 1500;
const SLOTS_DIALOGS = { bulk: BulkDialog, remove: RemoveDialog, restore: RestoreDialog };

export default function CalendarScreen(): ReactNode {
  return <WithPlan>{(plan) => <Planner key={plan.eventId} plan={plan} />}</WithPlan>;
}

function Planner({ plan }: { plan: Plan }): ReactNode {
  const { t } = useTranslation('planning');
  const [search, change] = useSearch();
  const narrow = useMediaQuery('(max-width: 48em)', false, { getInitialValueInEffect: false });
  const scope = choiceOf(plan, search, narrow);
  const calendar = useCalendar(plan, scope);
  const [dialog, setDialog] = useState<Dialog>();
  const selection = useSelection(calendar.data?.slots);
  const SlotsDialog = dialog && 'slots' in dialog && SLOTS_DIALOGS[dialog.kind];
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
          <Filters plan={plan} scope={scope} change={change} />
          <Card p={{ base: 'sm', sm: 'md' }}>
            <Heading plan={plan} scope={scope} change={change} />
            <Loaded query={calendar}>
              {(data) => (
                <CalendarBody
                  {...data}
                  plan={plan}
                  scope={scope}
                  change={change}
                  selection={selection}
                  show={setDialog}
                />
              )}
            </Loaded>
          </Card>
        </Stack>
      )}
      {dialog?.kind === 'add' && <AddDialog plan={plan} scope={scope} show={change} close={close} />}
      {dialog?.kind === 'slot' && (
        <SlotDialog
          key={dialog.slot.version}
          plan={plan}
          slot={dialog.slot}
          latest={calendar.data?.slots.find(({ id }) => id === dialog.slot.id)}
          reopen={(slot) => setDialog({ ...dialog, slot })}
          substitute={(slot) => setDialog({ ...dialog, kind: 'substitute', slot })}
          remove={(slot) => setDialog({ kind: 'remove', slots: [slot] })}
          restore={(slot) => setDialog({ kind: 'restore', slots: [slot] })}
          close={close}
        />
      )}
      {dialog?.kind === 'substitute' && (
        <SubstituteDialog
          plan={plan}
          slot={calendar.data?.slots.find(({ id }) => id === dialog.slot.id) ?? dialog.slot}
          meeting={dialog.meeting}
          close={close}
        />
      )}
      {SlotsDialog && (
        <SlotsDialog
          plan={plan}
          slots={dialog.slots}
          onSuccess={() => selection.set(dialog.slots, false)}
          close={close}
        />
      )}
    </>
  );
}

function useCalendar({ eventId, path }: Plan, { filter, dates }: CalendarScope): UseQueryResult<Wire<typeof Calendar>> {
  const calendar = useGet('/events/{id}/calendar', {
    id: eventId,
    query: {
      ...filter,
      firstDate: dates[0]!,
      days: dates.length,
    },
  });
  const readAgain = useThrottledCallback(() => void calendar.refetch(), LIVE_EVERY_MS);
  const readAllAgain = useThrottledCallback(() => void refresh(path), LIVE_EVERY_MS);
  useLive(
    '/events/{id}/live',
    { id: eventId },
    ({ reload, free }) => (reload ? readAllAgain() : calendar.data?.slots.some(({ id }) => id in free) && readAgain()),
    readAgain,
  );
  return calendar;
}

function Heading({ plan, scope, change }: ControlsProps): ReactNode {
  const { t } = useTranslation('planning');
  const format = useFormat();
  const { dates, date, filter } = scope;
  const zone = plan.locations.find(({ id }) => id === filter.locationId)?.timeZone;
  return (
    <Group justify="space-between" mb="sm">
      <div>
        <Title order={2}>
          {dates.length === 1 ? format.day(date, 'UTC') : format.dateRange(dates[0]!, dates[6]!, 'UTC')}
        </Title>
        <Text c="dimmed" size="sm">
          {zone ? format.zone(zone, `${date}T12:00Z`) : t('localTimes')}
        </Text>
      </div>
      <Pager scope={scope} change={change} />
    </Group>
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
