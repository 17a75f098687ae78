import { Checkbox, Group, Text, UnstyledButton } from '@mantine/core';
import type { CSSProperties, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from '../../../ui/format.ts';
import { minutesOf } from '../dates.ts';
import type { Slot } from '../plan.tsx';
import './grid.css';
import { type Entry, fillOf, type Track } from './tracks.ts';

/** The day's time line has a column for each five minutes, wide enough for the shortest visit to be read. */
const STEP = 5;
const CHIP_WIDTH = 46;

interface GridProps {
  tracks: Track[];
  dates: string[];
  showLocations: boolean;
  /** Given while slots are being picked for a bulk edit. */
  selection?: { has: (id: string) => boolean; set: (slots: Slot[], on: boolean) => void };
  open: (slot: Slot) => void;
  openDay: (date: string) => void;
}

export function Grid({ tracks, dates, showLocations, selection, open, openDay }: GridProps): ReactNode {
  const { t } = useTranslation('planning');
  const format = useFormat();
  const all = tracks.flatMap(({ entries }) => entries);
  const line = dates.length === 1 ? timeLine(all) : undefined;
  const on = (date: string, entries: Entry[]): Entry[] => entries.filter(({ meeting }) => meeting.date === date);
  const words = { withdrawn: t('calendar.states.withdrawn'), course: t('course'), of: t('calendar.of') };

  function chip({ slot, meeting }: Entry): ReactNode {
    const { id, taken, capacity, withdrawn } = slot;
    const fill = withdrawn ? words.withdrawn : `${taken} ${words.of} ${capacity}`;
    const label = `${format.date(meeting.date, 'UTC')}, ${meeting.from}–${meeting.to}, ${fill}${slot.meetings.length > 1 ? `, ${words.course}` : ''}`;
    return (
      <button
        key={id + meeting.from}
        type="button"
        className="chip"
        data-state={withdrawn ? 'withdrawn' : taken >= capacity ? 'full' : taken > 0 ? 'part' : 'free'}
        style={
          {
            '--fill': `${(100 * taken) / (capacity || 1)}%`,
            gridColumn: line?.columnsOf({ slot, meeting }),
          } as CSSProperties
        }
        title={label}
        aria-label={label}
        aria-pressed={selection?.has(id)}
        disabled={selection && withdrawn}
        onClick={() => (selection ? selection.set([slot], !selection.has(id)) : open(slot))}
      >
        {meeting.from}
        {(line ?? capacity > 1) && <small>{withdrawn ? '—' : `${taken}/${capacity}`}</small>}
      </button>
    );
  }

  function tick(name: string, entries: Entry[]): ReactNode {
    const slots = entries.map(({ slot }) => slot).filter(({ withdrawn }) => !withdrawn);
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

  return (
    <div className="planning-grid" role="region" aria-label={t('calendar.title')} tabIndex={0} style={line?.style}>
      <table>
        <thead>
          <tr>
            <th scope="col">
              <Group gap="xs" wrap="nowrap">
                {tick(t('all'), all)}
                {t('service')}
              </Group>
            </th>
            {dates.map((date) => (
              <th key={date} scope="col" data-empty={on(date, all).length === 0 || undefined}>
                {line ? (
                  <div className="line hours">
                    {line.hours.map((hour) => (
                      <span key={hour}>{hour}</span>
                    ))}
                  </div>
                ) : (
                  <Group gap="xs" wrap="nowrap">
                    {tick(format.day(date, 'UTC'), on(date, all))}
                    <UnstyledButton fz="sm" py={2} onClick={() => openDay(date)}>
                      {format.custom(date, 'UTC', { weekday: 'short', day: 'numeric' })}
                    </UnstyledButton>
                  </Group>
                )}
              </th>
            ))}
          </tr>
        </thead>
        <tbody>
          {tracks.map(({ key, service, resources, location, entries }) => (
            <tr key={key}>
              <th scope="row">
                <Group gap="xs" wrap="nowrap" align="flex-start">
                  {tick([service, resources].filter(Boolean).join(', '), entries)}
                  <div>
                    {service}
                    {[
                      resources,
                      showLocations && location,
                      t('calendar.fill', fillOf(entries.map(({ slot }) => slot))),
                    ].map(
                      (note, at) =>
                        note && (
                          <Text key={at} c="dimmed" size="xs">
                            {note}
                          </Text>
                        ),
                    )}
                  </div>
                </Group>
              </th>
              {dates.map((date) => (
                <td key={date}>
                  <div className={line ? 'line' : 'chips'}>{on(date, entries).map(chip)}</div>
                </td>
              ))}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

export function Legend(): ReactNode {
  const { t } = useTranslation('planning');
  return (
    <Group gap="md" className="planning-legend">
      {['free', 'part', 'full', 'withdrawn'].map((state) => (
        <Group key={state} gap={6} fz="xs" c="dimmed">
          <span className="chip" data-state={state} />
          {t(`calendar.states.${state}`)}
        </Group>
      ))}
    </Group>
  );
}

function timeLine(entries: Entry[]): { hours: string[]; style: CSSProperties; columnsOf: (entry: Entry) => string } {
  const startOf = ({ meeting }: Entry): number => minutesOf(meeting.from);
  const endOf = (entry: Entry): number => Math.min(1440, startOf(entry) + entry.meeting.minutes);
  const first = Math.floor(Math.min(...entries.map(startOf)) / 60);
  const last = Math.ceil(Math.max(...entries.map(endOf)) / 60);
  const shortest = Math.min(45, ...entries.map((entry) => endOf(entry) - startOf(entry)));
  const column = (minutes: number): number => Math.floor((minutes - first * 60) / STEP) + 1;
  return {
    hours: Array.from({ length: last - first }, (_, at) => `${String(first + at).padStart(2, '0')}:00`),
    style: {
      '--hours': last - first,
      '--step': `${CHIP_WIDTH / Math.max(1, Math.floor(shortest / STEP))}px`,
    } as CSSProperties,
    columnsOf: (entry) => `${column(startOf(entry))} / ${Math.max(column(startOf(entry)) + 1, column(endOf(entry)))}`,
  };
}
