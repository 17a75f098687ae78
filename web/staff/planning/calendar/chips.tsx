import { Checkbox, Group } from '@mantine/core';
import type { CSSProperties, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from '../../../ui/format.ts';
import type { PlanSlot } from '../plan.tsx';
import './calendar.css';
import type { Shown, TrackItem, Track } from './tracks.ts';

export interface ViewProps extends Shown {
  dates: string[];
  showLocations: boolean;
  /** Given while slots are being picked for a bulk edit. */
  selection?: { has: (id: string) => boolean; set: (slots: PlanSlot[], on: boolean) => void };
  /** `meeting` is the index of the one that was pressed. */
  open: (slot: PlanSlot, meeting: number) => void;
  openDay: (date: string) => void;
}

interface ChipsProps {
  view: ViewProps;
  items: TrackItem[];
  /** Lays them along a time line. */
  columnsOf?: (item: TrackItem) => string;
}

/** Plain buttons, because there may be thousands. */
export function Chips({ view: { selection, open }, items, columnsOf }: ChipsProps): ReactNode {
  const { t } = useTranslation('planning');
  const format = useFormat();
  const words = { withdrawn: t('calendar.states.withdrawn'), course: t('course'), of: t('calendar.of') };
  const date = format.date(items[0]!.meeting.date, 'UTC');
  return (
    <div className={columnsOf ? 'line' : 'chips'}>
      {items.map(({ slot, meeting }) => {
        const { id, taken, capacity, withdrawn } = slot;
        const fill = withdrawn ? words.withdrawn : `${taken} ${words.of} ${capacity}`;
        const label = `${date}, ${meeting.from}–${meeting.to}, ${fill}${slot.meetings.length > 1 ? `, ${words.course}` : ''}`;
        return (
          <button
            key={id + meeting.from}
            type="button"
            className="chip"
            data-state={withdrawn ? 'withdrawn' : taken >= capacity ? 'full' : taken > 0 ? 'part' : 'free'}
            style={
              {
                '--fill': `${(100 * taken) / (capacity || 1)}%`,
                gridColumn: columnsOf?.({ slot, meeting }),
              } as CSSProperties
            }
            title={label}
            aria-label={label}
            aria-pressed={selection?.has(id)}
            onClick={() =>
              selection ? selection.set([slot], !selection.has(id)) : open(slot, slot.meetings.indexOf(meeting))
            }
          >
            {meeting.from}
            {(columnsOf ?? capacity > 1) && !withdrawn && <small>{`${taken}/${capacity}`}</small>}
          </button>
        );
      })}
    </div>
  );
}

export function TrackTitle({
  view,
  track: { service, resources, substituted, location, items },
}: {
  view: ViewProps;
  track: Track;
}): ReactNode {
  const { t } = useTranslation('planning');
  return (
    <div className="track-title">
      <Tick view={view} name={[service, resources].filter(Boolean).join(', ')} items={items} />
      <div>
        {service}
        <small>{[resources, substituted && t('substitute.has')].filter(Boolean).join(' · ')}</small>
        {view.showLocations && <small>{location}</small>}
      </div>
    </div>
  );
}

/** Picks all these slots, while slots are being picked. */
export function Tick({
  view: { selection },
  name,
  items,
}: {
  view: ViewProps;
  name: string;
  items: TrackItem[];
}): ReactNode {
  const { t } = useTranslation('planning');
  const slots = items.map(({ slot }) => slot);
  if (!selection || slots.length === 0) return null;
  const count = slots.filter(({ id }) => selection.has(id)).length;
  return (
    <Checkbox
      aria-label={t('calendar.selectAll', { name })}
      checked={count === slots.length}
      indeterminate={count > 0 && count < slots.length}
      onChange={() => selection.set(slots, count < slots.length)}
    />
  );
}

export function Legend(): ReactNode {
  const { t } = useTranslation('planning');
  return (
    <Group gap="md" className="planning legend">
      {['free', 'part', 'full', 'withdrawn'].map((state) => (
        <Group key={state} gap={6} fz="xs" c="dimmed">
          <span className="chip" data-state={state} />
          {t(`calendar.states.${state}`)}
        </Group>
      ))}
    </Group>
  );
}
