import { Alert, Button, Group, Stack, Text } from '@mantine/core';
import { IconCalendarOff } from '@tabler/icons-react';
import { type ReactNode, useState } from 'react';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../../src/contract/common.ts';
import type { Calendar } from '../../../../src/contract/planning.ts';
import { useFormat } from '../../../ui/format.ts';
import { Empty } from '../../../ui/states.tsx';
import type { Slot } from '../plan.tsx';
import { Legend } from './chips.tsx';
import type { ControlsProps } from './controls.tsx';
import { DayView } from './day-view.tsx';
import { fillOf } from './tracks.ts';
import { WeekView } from './week-view.tsx';

export type Dialog = { kind: 'add' } | { kind: 'slot'; slot: Slot } | { kind: 'bulk' | 'remove'; slots: Slot[] };

export function Board({
  slots,
  more,
  plan,
  choice,
  change,
  show,
}: Wire<typeof Calendar> & ControlsProps & { show: (dialog: Dialog) => void }): ReactNode {
  const { t } = useTranslation('planning');
  // By id, the version that was picked: a slot that has been edited since, here or by someone else, drops out.
  const [picks, setPicks] = useState<Map<string, number>>();
  if (slots.length === 0) return <NoSlots choice={choice} change={change} />;

  const View = choice.view === 'day' ? DayView : WeekView;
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
          {picks && (
            <Button
              variant="subtle"
              onClick={() =>
                set(
                  slots.filter(({ withdrawn }) => !withdrawn),
                  true,
                )
              }
            >
              {t('all')}
            </Button>
          )}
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
      <View
        plan={plan}
        slots={slots}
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

function NoSlots({ choice: { view, earlier, later }, change }: Omit<ControlsProps, 'plan'>): ReactNode {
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
