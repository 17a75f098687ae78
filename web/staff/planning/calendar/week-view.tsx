import { Group, Progress, UnstyledButton } from '@mantine/core';
import type { CSSProperties, ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from '../../../ui/format.ts';
import { Chips, Tick, TrackTitle, type ViewProps } from './chips.tsx';
import { fillOf, tracksOf } from './tracks.ts';

/** A column for each day, with its shifts one under another. A day with none takes little room. */
export function WeekView(view: ViewProps): ReactNode {
  const { t } = useTranslation('planning');
  const format = useFormat();
  const days = view.dates.map((date) => ({ date, tracks: tracksOf(view, date) }));
  const columns = days.map(({ tracks }) => (tracks.length > 0 ? 'minmax(108px, 1fr)' : '4.5rem')).join(' ');
  return (
    <div className="planning week" style={{ '--columns': columns } as CSSProperties}>
      {days.map(({ date, tracks }) => {
        const items = tracks.flatMap((track) => track.items);
        const fill = fillOf(items.map(({ slot }) => slot));
        return (
          <div key={date} role="group" aria-label={format.day(date, 'UTC')}>
            <Group gap="xs" wrap="nowrap">
              <Tick view={view} name={format.day(date, 'UTC')} items={items} />
              <UnstyledButton
                fw={700}
                fz="sm"
                py={2}
                c={tracks.length > 0 ? undefined : 'dimmed'}
                onClick={() => view.openDay(date)}
              >
                {format.custom(date, 'UTC', { weekday: 'short', day: 'numeric' })}
              </UnstyledButton>
            </Group>
            {fill.capacity > 0 && (
              <div>
                <Progress size="sm" value={(100 * fill.taken) / fill.capacity} aria-label={t('calendar.fill', fill)} />
                <small>{t('calendar.fill', fill)}</small>
              </div>
            )}
            {tracks.map((track) => (
              <div key={track.key} className="shift">
                <TrackTitle view={view} track={track} />
                <Chips view={view} items={track.items} />
              </div>
            ))}
          </div>
        );
      })}
    </div>
  );
}
