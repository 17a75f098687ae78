import { Badge } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { STATUS_COLOURS } from '../status-colours.ts';
import type { Booking } from '../shapes.ts';

export function StatusBadges({
  status,
  attendance,
  deactivated,
  bill,
}: Pick<Booking, 'status' | 'attendance'> & Partial<Pick<Booking, 'deactivated' | 'bill'>>): ReactNode {
  const { t } = useTranslation('bookings');
  return (
    <>
      <Badge color={STATUS_COLOURS[status]}>{t(`bookingStatus.${status}`)}</Badge>
      {attendance && <Badge color={attendance === 'arrived' ? 'brand' : 'red'}>{t(`attendance.${attendance}`)}</Badge>}
      {bill?.test && <Badge color="orange">{t('paidInTest')}</Badge>}
      {deactivated && <Badge color="orange">{t('deactivated')}</Badge>}
    </>
  );
}
