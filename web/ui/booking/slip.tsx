import { Box, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { pageUrl } from '../address.ts';
import { useFormat } from '../format.ts';
import { QrCode } from '../qr-code.tsx';
import { Facts, useVisitFacts } from './booking-facts.tsx';
import type { Booking } from '../shapes.ts';

/** What a person takes away on paper. Its QR code is the booking's code, for the scanner at reception. */
export function Slip({ booking }: { booking: Booking }): ReactNode {
  const { t } = useTranslation('bookings');
  const format = useFormat();
  const { id, event, person, code, service, bill, heldUntil, location } = booking;
  const due = bill?.dueMinor ? format.money(bill.dueMinor, bill.currency) : null;
  return (
    <Stack maw="14cm" p="lg" bd="1px dashed #000" className="keep-together">
      <Group justify="space-between" align="flex-start" wrap="nowrap">
        <div>
          <Text>{event.title}</Text>
          <Title order={2}>{person?.name}</Title>
        </div>
        <Box ta="center" flex="none">
          <QrCode value={code} label={code} size="3cm" />
          <Text fw={700} ff="monospace">
            {code}
          </Text>
        </Box>
      </Group>
      <Facts
        facts={[
          ...useVisitFacts(booking),
          [t('slip.preparation'), service.preparation],
          [t('money.due'), due],
          [t('heldUntil'), heldUntil && format.deadline(heldUntil, location.timeZone)],
          [t('money.link'), due && pageUrl(`/pay/${id}`)],
        ]}
      />
      <Text size="sm">{t('slip.hint')}</Text>
    </Stack>
  );
}
