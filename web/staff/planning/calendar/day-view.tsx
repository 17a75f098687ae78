import { Group } from '@mantine/core';
import type { CSSProperties, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { minutesOf } from '../dates.ts';
import { Chips, Tick, TrackTitle, type ViewProps } from './chips.tsx';
import { type TrackItem, tracksOf } from './tracks.ts';

/** The time line has a column for each five minutes, wide enough for the shortest visit to be read. */
const STEP = 5;
const CHIP_WIDTH = 46;

export function DayView(view: ViewProps): ReactNode {
  const { t } = useTranslation('planning');
  const tracks = tracksOf(view, view.dates[0]!);
  const all = tracks.flatMap(({ items }) => items);
  const { hours, style, columnsOf } = timeLine(all);
  return (
    <div className="planning day" role="region" aria-label={t('calendar.title')} tabIndex={0} style={style}>
      <table>
        <thead>
          <tr>
            <th scope="col">
              <Group gap="xs" wrap="nowrap">
                <Tick view={view} name={t('all')} items={all} />
                {t('service')}
              </Group>
            </th>
            <th scope="col">
              <div className="line hours">
                {hours.map((hour) => (
                  <span key={hour}>{hour}</span>
                ))}
              </div>
            </th>
          </tr>
        </thead>
        <tbody>
          {tracks.map((track) => (
            <tr key={track.key}>
              <th scope="row">
                <TrackTitle view={view} track={track} />
              </th>
              <td>
                <Chips view={view} items={track.items} columnsOf={columnsOf} />
              </td>
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

function timeLine(items: TrackItem[]): {
  hours: string[];
  style: CSSProperties;
  columnsOf: (item: TrackItem) => string;
} {
  const startOf = ({ meeting }: TrackItem): number => minutesOf(meeting.from);
  const endOf = (item: TrackItem): number => Math.min(1440, startOf(item) + item.meeting.minutes);
  const first = Math.floor(Math.min(...items.map(startOf)) / 60);
  const last = Math.ceil(Math.max(...items.map(endOf)) / 60);
  const shortest = Math.min(45, ...items.map((item) => endOf(item) - startOf(item)));
  const column = (minutes: number): number => Math.floor((minutes - first * 60) / STEP) + 1;
  return {
    hours: Array.from({ length: last - first }, (_, at) => `${String(first + at).padStart(2, '0')}:00`),
    style: {
      '--hours': last - first,
      '--step': `${CHIP_WIDTH / Math.max(1, Math.floor(shortest / STEP))}px`,
    } as CSSProperties,
    columnsOf: (item) => `${column(startOf(item))} / ${Math.max(column(startOf(item)) + 1, column(endOf(item)))}`,
  };
}
