import { Alert, Button, Card, Divider, Group, Stack, Text, Title } from '@mantine/core';
import type { ReactNode } from 'react';
import { useTranslation } from 'react-i18next';
import { useFormat } from '../format.ts';
import { useGet } from '../reads.ts';
import { Loaded } from '../states.tsx';
import { Facts } from './booking-facts.tsx';
import { PaymentLink } from './payment-link.tsx';
import { TwoLines } from '../two-lines.tsx';
import type { Bill, Booking, Ledger, LedgerLine } from '../shapes.ts';

export type MoneyAction = { name: 'pay' | 'discount' | 'extend' } | { name: 'refund'; payment: LedgerLine };

const PENDING_REFUND_MS = 10_000;

interface MoneySectionProps {
  booking: Booking;
  bill: Bill;
  /** Left out for someone who may only look. */
  onAction?: (action: MoneyAction) => void;
}

export function MoneySection({ booking, bill, onAction }: MoneySectionProps): ReactNode {
  const { t } = useTranslation('bookings');
  const format = useFormat();
  const ledger = useGet(
    '/bookings/{id}/ledger',
    { id: booking.id },
    {
      staleTime: 0,
      refetchInterval: ({ state }) =>
        !!state.data?.refunds.some((refund) => refund.state === 'pending') && PENDING_REFUND_MS,
    },
  );
  const { status } = booking;
  const money = (minor: number): string | false => minor > 0 && format.money(minor, bill.currency);
  const offered = {
    pay: status !== 'offered',
    discount: status === 'held' || status === 'confirmed',
    extend: status === 'held' || (status === 'expired' && bill.dueMinor + bill.paidMinor > 0),
  };
  const reason = ledger.data?.discountReason;
  return (
    <Card padding="md">
      <Stack gap="sm">
        <Title order={3}>{t('money.title')}</Title>
        <Facts
          facts={[
            [t('money.price'), format.money(bill.priceMinor, bill.currency)],
            [
              t('money.discount'),
              bill.discountMinor > 0 && [money(bill.discountMinor), reason].filter(Boolean).join(' · '),
            ],
            [t('money.paid'), money(bill.paidMinor)],
            [t('money.due'), bill.dueMinor > 0 && <b>{money(bill.dueMinor)}</b>],
          ]}
        />
        {bill.owedBackMinor > 0 && (
          <Alert color="red" py="xs" title={`${t('money.owedBack')}: ${money(bill.owedBackMinor)}`} />
        )}
        {onAction && (
          <Group gap="xs">
            {(['pay', 'discount', 'extend'] as const).map(
              (name) =>
                offered[name] && (
                  <Button
                    key={name}
                    size="xs"
                    variant={name === 'pay' && bill.dueMinor > 0 ? 'filled' : 'default'}
                    onClick={() => onAction({ name })}
                  >
                    {t(`${name}.open`)}
                  </Button>
                ),
            )}
          </Group>
        )}
        <Loaded query={ledger}>
          {(lines) => (
            <>
              {bill.dueMinor > 0 && <PaymentLink url={lines.payUrl} />}
              <History ledger={lines} zone={booking.location.timeZone} onAction={onAction} />
            </>
          )}
        </Loaded>
      </Stack>
    </Card>
  );
}

function History({
  ledger,
  zone,
  onAction,
}: { ledger: Ledger; zone: string } & Pick<MoneySectionProps, 'onAction'>): ReactNode {
  const { t } = useTranslation('bookings');
  const format = useFormat();
  return (
    <>
      {ledger.entries.length > 0 && <Divider />}
      {ledger.entries.map((line) => (
        <Group key={line.id} justify="space-between" wrap="nowrap">
          <div>
            <TwoLines
              details={[
                t(`methods.${line.method}`),
                format.dateTime(line.at, zone),
                line.by,
                line.test && t('lines.test'),
              ]}
            >
              <Text size="sm" fw={600}>
                {t(`lines.${line.kind}`, { amount: format.money(line.amountMinor, line.currency) })}
              </Text>
            </TwoLines>
            {line.receipt === 'failed' && (
              <Text size="sm" c="red">
                {t('lines.noReceipt')}
              </Text>
            )}
          </div>
          {onAction && line.refundableMinor > 0 && (
            <Button size="xs" variant="default" flex="none" onClick={() => onAction({ name: 'refund', payment: line })}>
              {t('refund.open')}
            </Button>
          )}
        </Group>
      ))}
      {ledger.refunds.map(({ id, state, amountMinor, currency, method, createdAt, failure }) => (
        <div key={id}>
          <TwoLines details={[t(`methods.${method}`), format.dateTime(createdAt, zone), failure]}>
            <Text size="sm" fw={600} c={state === 'failed' ? 'red' : 'orange'}>
              {t(`lines.${state}`, { amount: format.money(amountMinor, currency) })}
            </Text>
          </TwoLines>
        </div>
      ))}
    </>
  );
}
