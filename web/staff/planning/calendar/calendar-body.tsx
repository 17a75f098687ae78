import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import { IconCalendarOff } from '@tabler/icons-react';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../../src/contract/common.ts';
import type { Calendar } from '../../../../src/contract/planning.ts';
import { useFormat } from '../../../ui/format.ts';
import { Empty } from '../../../ui/states.tsx';
import type { PlanSlot } from '../plan.tsx';
import { Legend } from './chips.tsx';
import type { ControlsProps } from './controls.tsx';
import { DayView } from './day-view.tsx';
import type { Selection } from './selection.ts';
import { fillOf } from './tracks.ts';
import { WeekView } from './week-view.tsx';

type Action = 'bulk' | 'remove' | 'restore';
export type Dialog =
  | { kind: 'add' }
  | { kind: 'slot' | 'substitute'; slot: PlanSlot; meeting: number }
  | { kind: Action; slots: PlanSlot[] };

interface CalendarBodyProps extends ControlsProps {
  slots: PlanSlot[];
  selection: Selection;
  show: (dialog: Dialog) => void;
}

export function CalendarBody({ more, ...props }: Wire<typeof Calendar> & CalendarBodyProps): ReactNode {
  const { t } = useTranslation('planning');
  const { slots, plan, scope, change, selection, show } = props;
  const { picks, set } = selection;
  const View = scope.view === 'day' ? DayView : WeekView;
  return (
    <Stack gap="sm">
      {more && <Alert color="yellow">{t('calendar.more')}</Alert>}
      {(slots.length > 0 || picks) && <Toolbar {...props} />}
      {slots.length === 0 ? (
        <NoSlots scope={scope} change={change} />
      ) : (
        <>
          <View
            plan={plan}
            slots={slots}
            resourceId={scope.filter.resourceId}
            dates={scope.dates}
            showLocations={!scope.filter.locationId}
            selection={picks && { has: (id) => picks.has(id), set }}
            open={(slot, meeting) => show({ kind: 'slot', slot, meeting })}
            openDay={(date) => change({ view: 'day', date })}
          />
          <Legend />
        </>
      )}
    </Stack>
  );
}

function Toolbar({ slots, plan, selection: { picks, set, toggleMode }, show }: CalendarBodyProps): ReactNode {
  const { t } = useTranslation('planning');
  const shown = new Map(slots.map((slot) => [slot.id, slot]));
  const selected = [...(picks?.values() ?? [])].map((slot) => shown.get(slot.id) ?? slot);
  const elsewhere = selected.filter(({ id }) => !shown.has(id)).length;
  const inForce = selected.filter(({ withdrawn }) => !withdrawn);
  const withdrawn = selected.filter(({ withdrawn }) => withdrawn);
  const button = (kind: Action, label: string, some: PlanSlot[], color?: string): ReactNode => (
    <Button variant="light" color={color} disabled={some.length === 0} onClick={() => show({ kind, slots: some })}>
      {label}
    </Button>
  );
  return (
    <Group justify="space-between" gap="xs" mih={36}>
      <Text size="sm" role="status">
        {picks ? t('calendar.selected', { number: selected.length }) : t('calendar.totals', fillOf(slots))}
        {elsewhere > 0 && ` ${t('calendar.notShown', { number: elsewhere })}`}
      </Text>
      <Group gap="xs" className="no-print">
        {picks && (
          <>
            <Button variant="subtle" onClick={() => set(slots, true)}>
              {t('all')}
            </Button>
            {button('bulk', t('edit'), inForce)}
            {button('remove', t('delete'), inForce, 'red')}
            {withdrawn.length > 0 && button('restore', t('restore.action'), withdrawn)}
          </>
        )}
        {(picks ?? slots.some(({ locationId }) => plan.may('schedule', locationId))) && (
          <Button variant="default" onClick={toggleMode}>
            {t(picks ? 'calendar.done' : 'calendar.select')}
          </Button>
        )}
      </Group>
    </Group>
  );
}

function NoSlots({ scope: { view, earlier, later }, change }: Omit<ControlsProps, 'plan'>): ReactNode {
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
