import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from '../format.ts';

export const MOST_SHOWN_UNFOLDED = 8;

/** Every meeting of a course; nothing for a single visit. */
export function CourseDates({
  dates = [],
  begun,
  zone,
}: {
  dates?: { start: string; end: string }[];
  /** These are the meetings that are left. */
  begun: boolean;
  zone: string;
}): ReactNode {
  const { t } = useTranslation('visitor');
  const format = useFormat();
  if (dates.length < 2) return null;
  return (
    <details className="fold" open={dates.length <= MOST_SHOWN_UNFOLDED}>
      <summary>{t(begun ? 'meetingsAhead' : 'meetings', { count: dates.length })}</summary>
      <ol className="figures">
        {dates.map(({ start, end }) => (
          <li key={start}>
            {format.shortDay(start, zone)} · {format.timeRange(start, end, zone)}
          </li>
        ))}
      </ol>
    </details>
  );
}
