import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from '../format.ts';

const MOST_SHOWN_UNFOLDED = 8;

/** Every meeting of a course; nothing for a single visit. */
export function CourseDates({
  dates = [],
  zone,
}: {
  dates?: { start: string; end: string }[];
  zone: string;
}): ReactNode {
  const { t } = useTranslation('visitor');
  const format = useFormat();
  if (dates.length < 2) return null;
  return (
    <details className="fold" open={dates.length <= MOST_SHOWN_UNFOLDED}>
      <summary>{t('meetings', { count: dates.length })}</summary>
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
