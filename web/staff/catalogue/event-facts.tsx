import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from '../../ui/format.ts';
import type { StaffEvent } from '../../ui/staff-event.ts';

const COLOURS = { draft: 'yellow', published: 'green', archived: 'gray' };

export function StatusBadge({ status }: Pick<StaffEvent, 'status'>): ReactNode {
  const { t } = useTranslation();
  return <Badge color={COLOURS[status]}>{t(`eventStatus.${status}`)}</Badge>;
}

export function EventDates({ firstDate, lastDate }: Pick<StaffEvent, 'firstDate' | 'lastDate'>): ReactNode {
  const { t } = useTranslation('catalogue');
  const format = useFormat();
  if (!firstDate || !lastDate) return t('events.noDates');
  return format.dateRange(firstDate, lastDate, 'UTC');
}
