import { Badge, Button, Group, Text } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Mark } from '../../../src/contract/bookings.ts';
import { hasPlace } from '../../../src/contract/rules/bill.ts';
import { api } from '../../ui/client.ts';
import { useFormat } from '../../ui/format.ts';
import { useAction } from '../../ui/queries.ts';
import type { Booking } from '../../ui/shapes.ts';
import { MOST_SHOWN_UNFOLDED } from '../../ui/visitor/course-dates.tsx';
import { resourceNames } from '../../ui/visitor/trail.tsx';

const COLOURS: Record<Mark, string> = { arrived: 'green', no_show: 'red', skipped: 'gray' };

/** A course's meetings with their marks. One that has not begun can be skipped, and that taken back. */
export default function Meetings({ place, now }: { place: Booking; now: number }): ReactNode {
  const { t } = useTranslation(['meetings', 'visitor']);
  const format = useFormat();
  const { id, meetings } = place;
  const zone = place.location.timeZone;
  const skip = useAction((body: { start: string; skipped: boolean }) => api.post('/bookings/{id}/skip', { id, body }));
  return (
    <details className="fold" open={hasPlace(place) && meetings.length <= MOST_SHOWN_UNFOLDED}>
      <summary>{t('visitor:meetings', { count: meetings.length })}</summary>
      <ol className="meetings figures">
        {meetings.map(({ start, end, attendance, resources }) => {
          const day = format.shortDay(start, zone);
          const ahead = Date.parse(start) > now;
          const skipped = attendance === 'skipped';
          const action = t(skipped ? 'comeAfterAll' : 'skip');
          return (
            <Group component="li" key={start} justify="space-between" wrap="nowrap" gap="xs">
              <div>
                <Text size="sm" c={Date.parse(end) > now && !skipped ? undefined : 'dimmed'}>
                  {day} · {format.timeRange(start, end, zone)}
                </Text>
                {resources && (
                  <Text size="sm" fw={600}>
                    {t('thisTime', { who: resourceNames(t, resources).join(' · ') || '—' })}
                  </Text>
                )}
                {attendance && (
                  <Badge color={COLOURS[attendance]}>{t(ahead && skipped ? 'willMiss' : `marks.${attendance}`)}</Badge>
                )}
              </div>
              {hasPlace(place) && ahead && attendance !== 'arrived' && (
                <Button
                  variant="subtle"
                  px="xs"
                  flex="none"
                  className="no-print"
                  aria-label={`${action}: ${day}`}
                  loading={skip.isPending && skip.variables.start === start}
                  onClick={() => skip.mutate({ start, skipped: !skipped })}
                >
                  {action}
                </Button>
              )}
            </Group>
          );
        })}
      </ol>
    </details>
  );
}
