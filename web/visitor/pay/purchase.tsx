import { Card, Divider, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import type { Wire } from '../../../src/contract/common.ts';
import type * as Payments from '../../../src/contract/payments.ts';
import { useFormat } from '../../ui/format.ts';

export type PayPage = Wire<typeof Payments.PayPage>;

/** What is being paid for, and how the amount comes about. */
export function Purchase({ page }: { page: PayPage }): ReactNode {
  const { t } = useTranslation('pay');
  const format = useFormat();
  const { event, service, location, dates, timeZone, bill, payable, code } = page;
  const first = dates[0];
  const lines = {
    price: bill.priceMinor,
    ...(bill.discountMinor > 0 && { discount: -bill.discountMinor }),
    ...(bill.paidMinor > 0 && { paid: bill.paidMinor }),
  };
  return (
    <Card>
      <Title order={2}>{service ?? event.title}</Title>
      {service && <Text c="dimmed">{`${event.title} · ${location}`}</Text>}
      {first && (
        <Text mt="xs">
          {format.period(first.start, first.end, timeZone)}
          {dates.length > 1 &&
            ` · ${t('course', { count: dates.length, last: format.date(dates.at(-1)!.start, timeZone) })}`}
        </Text>
      )}
      <Text c="dimmed" size="sm">
        {t('code', { code })}
      </Text>
      <Divider my="md" />
      <Stack gap={4} className="figures">
        {Object.entries(lines).map(([name, amount]) => (
          <Group key={name} justify="space-between">
            <Text c="dimmed">{t(name)}</Text>
            <Text>{format.money(amount, bill.currency)}</Text>
          </Group>
        ))}
        {payable && (
          <Group justify="space-between" fw={700} fz="xl">
            <span>{t('due')}</span>
            <span>{format.money(bill.dueMinor, bill.currency)}</span>
          </Group>
        )}
      </Stack>
    </Card>
  );
}
